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
INSERT INTO "annotations" VALUES(1,1,1,1798221906877068,3,'2026-12-25T18:05:06.893177+00:00','2026-12-25T18:05:06.893162+00:00','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "transformation", "suggested": null, "question": 0}}}','{"version": 1, "id": "one", "lang": "en", "text": "Apples became juice.", "mentions": [{"id": 0, "start": 0, "end": 6, "head": [0, 6], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 14, "end": 19, "head": [14, 19], "kind": "nominal", "entity": 1, "confidence": 1.0, "words": [2], "head_word": 2}], "entities": [{"id": 0, "name": "Apples"}, {"id": 1, "name": "juice"}], "links": [{"antecedent": 0, "anaphor": 1, "relation": "transformation", "confidence": 1.0}], "events": [], "states": [], "words": [{"form": "Apples", "start": 0, "end": 6}, {"form": "became", "start": 7, "end": 13}, {"form": "juice", "start": 14, "end": 19}, {"form": ".", "start": 19, "end": 20}], "sentences": [{"first": 0, "last": 3, "opens_paragraph": true}], "meta": {}}
');
INSERT INTO "annotations" VALUES(2,1,2,1798221906895855,3,'2026-12-25T18:05:06.910618+00:00','2026-12-25T18:05:06.910606+00:00','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "description", "suggested": null, "question": 0}}}','{"version": 1, "id": "one", "lang": "en", "text": "Apples became juice.", "mentions": [{"id": 0, "start": 0, "end": 6, "head": [0, 6], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 14, "end": 19, "head": [14, 19], "kind": "nominal", "entity": 1, "confidence": 1.0, "words": [2], "head_word": 2}], "entities": [{"id": 0, "name": "Apples"}, {"id": 1, "name": "juice"}], "links": [{"antecedent": 0, "anaphor": 1, "relation": "description", "confidence": 1.0}], "events": [], "states": [], "words": [{"form": "Apples", "start": 0, "end": 6}, {"form": "became", "start": 7, "end": 13}, {"form": "juice", "start": 14, "end": 19}, {"form": ".", "start": 19, "end": 20}], "sentences": [{"first": 0, "last": 3, "opens_paragraph": true}], "meta": {}}
');
INSERT INTO "annotations" VALUES(3,2,1,1798221906916092,2,'2026-12-25T18:05:06.920664+00:00',NULL,'{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}',NULL);
INSERT INTO "annotations" VALUES(4,2,2,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "annotations" VALUES(5,1,NULL,1798221906923044,1,'2026-12-25T18:05:06.928497+00:00','2026-12-25T18:05:06.928483+00:00','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "description", "suggested": null, "question": 0}}, "settled": {"0-6/14-19": {"following": "Ivo"}}}','{"version": 1, "id": "one", "lang": "en", "text": "Apples became juice.", "mentions": [{"id": 0, "start": 0, "end": 6, "head": [0, 6], "kind": "name", "entity": 0, "confidence": 1.0, "words": [0], "head_word": 0}, {"id": 1, "start": 14, "end": 19, "head": [14, 19], "kind": "nominal", "entity": 1, "confidence": 1.0, "words": [2], "head_word": 2}], "entities": [{"id": 0, "name": "Apples"}, {"id": 1, "name": "juice"}], "links": [{"antecedent": 0, "anaphor": 1, "relation": "description", "confidence": 1.0}], "events": [], "states": [], "words": [{"form": "Apples", "start": 0, "end": 6}, {"form": "became", "start": 7, "end": 13}, {"form": "juice", "start": 14, "end": 19}, {"form": ".", "start": 19, "end": 20}], "sentences": [{"first": 0, "last": 3, "opens_paragraph": true}], "meta": {}}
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
INSERT INTO "comments" VALUES(1,3,1,'2026-12-25T18:05:06.922717+00:00',0,5,'“Apple”',1,'Not sure.');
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
INSERT INTO "documents" VALUES(1,'one',3,'Apples became juice.','f3fcb0af51ca34e12c34f3fe9ae92a31d637063e37e696ba65a48cd4549f785b','8c80e5918214242586878a08cf3f08b1','{"version": 1, "id": "one", "lang": null, "text": "Apples became juice.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
','{"version": 1, "id": "one", "lang": "en", "text": "Apples became juice.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "words": [{"form": "Apples", "start": 0, "end": 6}, {"form": "became", "start": 7, "end": 13}, {"form": "juice", "start": 14, "end": 19}, {"form": ".", "start": 19, "end": 20}], "sentences": [{"first": 0, "last": 3, "opens_paragraph": true}], "meta": {}}
');
INSERT INTO "documents" VALUES(2,'two',3,'Apples became juice.','253db297f012081d59e70bda7a36cdf3d2dab67b244199dbce379de60eeb6d07','74dd2113097dd51a0215010206e315ef','{"version": 1, "id": "two", "lang": null, "text": "Apples became juice.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "meta": {}}
','{"version": 1, "id": "two", "lang": "en", "text": "Apples became juice.", "mentions": [], "entities": [], "links": [], "events": [], "states": [], "words": [{"form": "Apples", "start": 0, "end": 6}, {"form": "became", "start": 7, "end": 13}, {"form": "juice", "start": 14, "end": 19}, {"form": ".", "start": 19, "end": 20}], "sentences": [{"first": 0, "last": 3, "opens_paragraph": true}], "meta": {}}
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
INSERT INTO "history" VALUES(1,1,1,'2026-12-25T18:05:06.881669+00:00','Paired “Apples” and “juice”','{"pairs": {"0-6/14-19": null}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}');
INSERT INTO "history" VALUES(1,2,1,'2026-12-25T18:05:06.886027+00:00','Answered no to question 1','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}');
INSERT INTO "history" VALUES(1,3,1,'2026-12-25T18:05:06.890081+00:00','Graded “Apples” and “juice” as transformation','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "transformation", "suggested": null, "question": 0}}}');
INSERT INTO "history" VALUES(2,1,2,'2026-12-25T18:05:06.898038+00:00','Paired “Apples” and “juice”','{"pairs": {"0-6/14-19": null}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}');
INSERT INTO "history" VALUES(2,2,2,'2026-12-25T18:05:06.900389+00:00','Answered no to question 1','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}');
INSERT INTO "history" VALUES(2,3,2,'2026-12-25T18:05:06.907680+00:00','Graded “Apples” and “juice” as description','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "description", "suggested": null, "question": 0}}}');
INSERT INTO "history" VALUES(3,1,1,'2026-12-25T18:05:06.918156+00:00','Paired “Apples” and “juice”','{"pairs": {"0-6/14-19": null}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}');
INSERT INTO "history" VALUES(3,2,1,'2026-12-25T18:05:06.920536+00:00','Answered no to question 1','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 0}}}','{"pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": null, "suggested": null, "question": 1}}}');
INSERT INTO "history" VALUES(5,1,1,'2026-12-25T18:05:06.925559+00:00','Followed Ivo in 1 place','{"settled": {"0-6/14-19": null}, "pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "transformation", "suggested": null, "question": 0}}}','{"settled": {"0-6/14-19": {"following": "Ivo"}}, "pairs": {"0-6/14-19": {"antecedent": {"start": 0, "end": 6}, "anaphor": {"start": 14, "end": 19}, "grade": "description", "suggested": null, "question": 0}}}');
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
INSERT INTO "people" VALUES(1,'Mei',1,1,'scrypt$1024$8$1$fa3f9dacaeff47f31dda877dee28d727$49e225157138ce04383b793d33de226550ef7612ce67ea197daaca08e99d14622f2f7d335d40c36457c3ac3a82036ccb94c4aa6b2e6ca0d094b7f7f5e4c7db27');
INSERT INTO "people" VALUES(2,'Ivo',1,0,'scrypt$1024$8$1$d7f82ad77c10310265b890edff8afa7d$059c7234143464bcd0e8784515ae78f06c0a68c7eee6944b006043cabf4bc7425094fd0f495ed5424e597613b35ce81ff46e6c11bc13cf50baf4221a8c7f6bf4');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
);
INSERT INTO "settings" VALUES('task','"pairs"');
INSERT INTO "settings" VALUES('blind','true');
INSERT INTO "settings" VALUES('model','null');
INSERT INTO "settings" VALUES('lang','"en"');
INSERT INTO "settings" VALUES('people_per_document','2');
CREATE UNIQUE INDEX one_gold_version ON annotations (document) WHERE person IS NULL;
CREATE INDEX comments_by_annotation ON comments (annotation);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',2);
INSERT INTO "sqlite_sequence" VALUES('comments',1);
COMMIT;
