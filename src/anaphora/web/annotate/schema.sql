-- Version 1. Projects are kept for years, so a later version must upgrade these tables in place.
-- Times are UTC in ISO 8601. Long values come last in a row, so that lists don't read past them.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
);

-- Until logins are on there is one person, without a password.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    annotates INTEGER NOT NULL,
    manages INTEGER NOT NULL,
    password TEXT -- scrypt$n$r$p$salt$hash
);

CREATE TABLE logins (
    token TEXT PRIMARY KEY, -- the SHA-256 of the cookie
    person INTEGER NOT NULL REFERENCES people,
    expires TEXT NOT NULL
);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    words INTEGER NOT NULL,
    opening TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE, -- the SHA-256 of the document as it was read, so that none comes twice
    preparation TEXT, -- random, and new with each `prepared`, which is too long to fetch for every action
    imported TEXT NOT NULL, -- our JSON
    prepared TEXT -- our JSON, with words and suggestions; made when the first person opens it
);

-- One person's work on one document or, without a person, its gold version.
CREATE TABLE annotations (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    person INTEGER REFERENCES people,
    revision INTEGER NOT NULL DEFAULT 0, -- grows with every change, an undo too
    step INTEGER NOT NULL DEFAULT 0, -- the last step of the history that is in force
    changed TEXT, -- NULL until the first change
    finished TEXT,
    marks TEXT, -- JSON: {layer: {key: record}}
    result TEXT, -- our JSON, while it is finished
    UNIQUE (document, person)
);
CREATE UNIQUE INDEX one_gold_version ON annotations (document) WHERE person IS NULL;

CREATE TABLE history (
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    step INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    time TEXT NOT NULL,
    what TEXT NOT NULL,
    undo TEXT NOT NULL, -- JSON: {layer: {key: record or null}}
    redo TEXT NOT NULL,
    PRIMARY KEY (annotation, step)
);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people,
    time TEXT NOT NULL,
    span_start INTEGER, -- NULL for the document as a whole
    span_end INTEGER,
    quoted TEXT, -- the words of the span
    flag INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_by_annotation ON comments (annotation);
