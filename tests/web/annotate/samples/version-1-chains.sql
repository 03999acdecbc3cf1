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
INSERT INTO "annotations" VALUES(1,1,1,4,3,'2026-12-25T17:44:07.208669+00:00','2026-12-25T17:44:07.208632+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 1, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}, {"id": 1, "name": ""}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "annotations" VALUES(2,1,2,3,2,'2026-12-25T17:44:07.543932+00:00','2026-12-25T17:44:07.543895+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 0, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "annotations" VALUES(3,2,1,2,2,'2026-12-25T17:44:07.936885+00:00',NULL,'{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}',NULL);
INSERT INTO "annotations" VALUES(4,2,2,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "annotations" VALUES(5,1,NULL,2,1,'2026-12-25T17:44:08.178005+00:00','2026-12-25T17:44:08.177966+00:00','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}, "z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}, "settled": {"z13-18": {"following": "Ivo"}}}','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [{"id": 0, "start": 0, "end": 5, "head": [0, 5], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 13, "end": 13, "head": [13, 18], "kind": "zero", "entity": 0, "confidence": 1.0, "head_word": 3}], "entities": [{"id": 0, "name": "Marta"}], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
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
INSERT INTO "comments" VALUES(1,3,1,'2026-12-25T17:44:08.009172+00:00',0,5,'“Marta”',1,'Not sure.');
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    words INTEGER NOT NULL,
    opening TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE, -- the SHA-256 of the document as it was read, so that none comes twice
    imported TEXT NOT NULL, -- our JSON
    prepared TEXT -- our JSON, with words and suggestions; made when the first person opens it
);
INSERT INTO "documents" VALUES(1,'one',4,'Marta abrió. Vende pan.','5714c1f1111d10d540d8efed43e7495bc36368219269bbccf95c0909cfbe188c','{"version": 1, "id": "one", "lang": null, "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
','{"version": 1, "id": "one", "lang": "es", "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "words": [{"form": "Marta", "start": 0, "end": 5}, {"form": "abrió", "start": 6, "end": 11}, {"form": ".", "start": 11, "end": 12}, {"form": "Vende", "start": 13, "end": 18}, {"form": "pan", "start": 19, "end": 22}, {"form": ".", "start": 22, "end": 23}], "sentences": [{"first": 0, "last": 2, "opens_paragraph": true}, {"first": 3, "last": 5}], "meta": {}}
');
INSERT INTO "documents" VALUES(2,'two',4,'Marta abrió. Vende pan.','0efaba0b42db63edeb0a3ad08b85f3bdd0228f706d781c775685176a2734a529','{"version": 1, "id": "two", "lang": null, "text": "Marta abrió. Vende pan.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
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
INSERT INTO "history" VALUES(1,1,1,'2026-12-25T17:44:06.788047+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(1,2,1,'2026-12-25T17:44:06.862058+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(1,3,1,'2026-12-25T17:44:07.066774+00:00','Split chain 1 at the dropped subject of “Vende”','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}');
INSERT INTO "history" VALUES(2,1,2,'2026-12-25T17:44:07.387348+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(2,2,2,'2026-12-25T17:44:07.455281+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(3,1,1,'2026-12-25T17:44:07.852094+00:00','Marked “Marta”','{"mentions": {"0-5": null}}','{"mentions": {"0-5": {"start": 0, "end": 5, "chain": 1}}}');
INSERT INTO "history" VALUES(3,2,1,'2026-12-25T17:44:07.936579+00:00','Marked the dropped subject of “Vende”','{"mentions": {"z13-18": null}}','{"mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
INSERT INTO "history" VALUES(5,1,1,'2026-12-25T17:44:08.095963+00:00','Followed Ivo in 1 place','{"settled": {"z13-18": null}, "mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 2}}}','{"settled": {"z13-18": {"following": "Ivo"}}, "mentions": {"z13-18": {"start": 13, "end": 18, "hidden": true, "chain": 1}}}');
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
INSERT INTO "people" VALUES(1,'Mei',1,1,'scrypt$1024$8$1$9adefdca573edd068f0c3c9e5e816565$99ebba92fc1f09387fcc62b31e9816b161b43ba657c9e9ab531be30c6abee1460e0549790ae96f86c572191e83020b5a576e8cceb1bac38738182016fe35c5cc');
INSERT INTO "people" VALUES(2,'Ivo',1,0,'scrypt$1024$8$1$82cd327de57f4d597626b363f78c66b3$9ace56d2f423621c1b8b64c2d5d7b45d8c57faab6486fcfb22ab1ea8e0842eb055d8a06f675813b90b6248cbc62b3b5a254f7166a87727b4f7d4769594b030d9');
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
