-- Format 1. A released format never changes: add a migration instead.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE households (
    id       TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    -- Unix seconds of the next timed step.
    next_due INTEGER,
    state    BLOB NOT NULL
);

CREATE TABLE receipts (
    household TEXT NOT NULL REFERENCES households ON DELETE CASCADE,
    sequence  INTEGER NOT NULL,
    id        TEXT NOT NULL UNIQUE,
    header    BLOB NOT NULL,
    hash      TEXT NOT NULL,
    salt      BLOB,
    body      BLOB,
    PRIMARY KEY (household, sequence)
);

CREATE TABLE requests (
    household   TEXT NOT NULL REFERENCES households ON DELETE CASCADE,
    key         TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    receipt     TEXT NOT NULL,
    PRIMARY KEY (household, key)
) WITHOUT ROWID;

-- Tokens, and the one-time codes that are traded for them. Only their hashes are kept.
CREATE TABLE credentials (
    hash       TEXT PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    household  TEXT NOT NULL,
    member     TEXT NOT NULL,
    kind       TEXT NOT NULL,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    -- Set for a code, and only for a code.
    expires_at INTEGER,
    -- The credential that made a code, which cannot outlive it.
    made_by    TEXT REFERENCES credentials (id) ON DELETE CASCADE
) WITHOUT ROWID;
