-- Format 1 of a class's file, as docs/formats.md describes it. Times are seconds since 1970, UTC.

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    joined REAL NOT NULL
);
