-- A project as version 1 wrote it. Never edit this file.
PRAGMA application_id = 1634623856;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "annotations" VALUES(1,1,1,1798221906606427,3,'2026-12-25T18:05:06.617909+00:00','2026-12-25T18:05:06.617896+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 1, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}, {"id": 1, "name": ""}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "annotations" VALUES(2,1,2,1798221906620082,2,'2026-12-25T18:05:06.627565+00:00','2026-12-25T18:05:06.627552+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 0, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "annotations" VALUES(3,2,1,1798221906633176,2,'2026-12-25T18:05:06.637951+00:00',NULL,'{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}',NULL);
INSERT INTO "annotations" VALUES(4,2,2,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "annotations" VALUES(5,1,NULL,1798221906640456,1,'2026-12-25T18:05:06.645801+00:00','2026-12-25T18:05:06.645788+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}, "settled": {"z13-18": {"following": "Ivo"}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 0, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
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
INSERT INTO "comments" VALUES(1,3,1,'2026-12-25T18:05:06.640067+00:00',0,5,'“Marta”',1,'Not sure.');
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
INSERT INTO "documents" VALUES(1,'one',4,'Marta abrió. Vende pan.','5714c1f1111d10d540d8efed43e7495bc36368219269bbccf95c0909cfbe188c','a73e9660623f6a9af0c1fbe399b533eb','{"version": 1, "id": "one", "lang": null, "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "documents" VALUES(2,'two',4,'Marta abrió. Vende pan.','0efaba0b42db63edeb0a3ad08b85f3bdd0228f706d781c775685176a2734a529','8c4ba838254792d88f98682f8466b1ca','{"version": 1, "id": "two", "lang": null, "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
','{"version": 1, "id": "two", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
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
INSERT INTO "history" VALUES(1,1,1,'2026-12-25T18:05:06.609663+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(1,2,1,'2026-12-25T18:05:06.612197+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(1,3,1,'2026-12-25T18:05:06.615098+00:00','Split chain 1 at the dropped subject of “Vende”','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}');
INSERT INTO "history" VALUES(2,1,2,'2026-12-25T18:05:06.622273+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(2,2,2,'2026-12-25T18:05:06.624749+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(3,1,1,'2026-12-25T18:05:06.635327+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(3,2,1,'2026-12-25T18:05:06.637819+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(5,1,1,'2026-12-25T18:05:06.642953+00:00','Followed Ivo in 1 place','{"settled": {"z13-18": null}, "mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}','{"settled": {"z13-18": {"following": "Ivo"}}, "mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
CREATE TABLE logins (
    token TEXT PRIMARY KEY, -- the SHA-256 of the cookie
    person INTEGER NOT NULL REFERENCES people,
    expires TEXT NOT NULL
);
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    annotates INTEGER NOT NULL,
    manages INTEGER NOT NULL,
    password TEXT -- scrypt$n$r$p$salt$hash
);
INSERT INTO "people" VALUES(1,'Mei',1,1,'scrypt$1024$8$1$9f39901085b93b04e9522b399155ae3d$7f6b037d365b81c7e97cecc173f6bdc736d4d4827a39ea6bb61d57cff78382570084a58124a13fed8f9c0c8bbf29927341496310f2122eaa28aa24853d39228f');
INSERT INTO "people" VALUES(2,'Ivo',1,0,'scrypt$1024$8$1$1ef1f206f18065dd035ecce3339413eb$bf85d085c3229f7390153b1b9477fca463fced666d135152b7779593a10e0a0c07906e709b50d3162e3fdfa60bf1f8070429f3644d88c25dd0cdb7338e4b3887');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
);
INSERT INTO "settings" VALUES('task','"chains"');
INSERT INTO "settings" VALUES('blind','true');
INSERT INTO "settings" VALUES('model','null');
INSERT INTO "settings" VALUES('lang','"es"');
INSERT INTO "settings" VALUES('people_per_document','2');
CREATE UNIQUE INDEX one_gold_version ON annotations (document) WHERE person IS NULL;
CREATE INDEX comments_by_annotation ON comments (annotation);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',2);
INSERT INTO "sqlite_sequence" VALUES('comments',1);
COMMIT;
