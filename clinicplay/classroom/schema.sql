-- Format 1 of a class's file, as docs/formats.md describes it. Times are seconds since 1970, UTC.

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    joined REAL NOT NULL
);

CREATE TABLE activities (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL
);

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    task TEXT NOT NULL,
    is_open_ended INTEGER NOT NULL,
    place INTEGER,
    UNIQUE (activity, key)
);

CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    text TEXT NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('right', 'wrong', 'shown')),
    rule TEXT,
    reason TEXT NOT NULL,
    time REAL NOT NULL
);

CREATE INDEX answers_by_item ON answers (item, pupil);

CREATE TABLE progress (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (pupil, key)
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
