-- Format 1 of a class's file, as docs/formats.md describes it. Times are seconds since 1970, UTC.

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    joined REAL NOT NULL
);
CREATE TABLE shared_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    version INTEGER NOT NULL,
    changed REAL NOT NULL,
    bots_booked_until REAL NOT NULL DEFAULT 0,
    play TEXT NOT NULL,
    start TEXT NOT NULL
);

CREATE TABLE table_keys (
    key TEXT PRIMARY KEY,
    shared_table INTEGER NOT NULL REFERENCES shared_tables (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    UNIQUE (shared_table, role)
);
