-- How the file that an exam's questions last came from was read.
CREATE TABLE readings (
    exam_id TEXT PRIMARY KEY REFERENCES exams ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- A picture's name comes from its bytes, so a name never changes its meaning.
CREATE TABLE pictures (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (exam_id, name)
);
