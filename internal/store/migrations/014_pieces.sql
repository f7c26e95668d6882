-- An uploaded file is kept in pieces, since a database copies a value several times over to write or read it.
CREATE TABLE upload_pieces (
    exam_id TEXT NOT NULL,
    name TEXT NOT NULL,
    number INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (exam_id, name, number),
    FOREIGN KEY (exam_id, name) REFERENCES documents ON DELETE CASCADE
);

-- The pictures that an import has yet to store. Answer is a place among the import's answers, and page among its pictures.
CREATE TABLE chunk_pictures (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    answer INTEGER NOT NULL,
    page INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (job_id, answer, page)
);

ALTER TABLE tallies ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;
UPDATE tallies SET absent = (SELECT COUNT(*) FROM answers a
    WHERE a.exam_id = tallies.exam_id AND a.question_id = tallies.question_id AND a.mark IS NULL AND a.status = 'absent');
