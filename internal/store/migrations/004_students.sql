-- The other descriptions under which a student has come. One that an import added names its job.
CREATE TABLE aliases (
    exam_id TEXT NOT NULL,
    student_id TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    job_id TEXT NOT NULL,
    FOREIGN KEY (exam_id, student_id) REFERENCES students ON DELETE CASCADE
);
CREATE INDEX aliases_by_student ON aliases (exam_id, student_id);
CREATE INDEX aliases_by_id ON aliases (id, exam_id);

-- A digest of each id that a deleted student had, so that nothing which is sent again brings them back.
CREATE TABLE deleted_students (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (exam_id, digest)
);

-- What an import replaced, for undoing it. Both go with the exam's jobs when a student is deleted.
CREATE TABLE replaced_students (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    earlier_id TEXT NOT NULL,
    earlier_name TEXT NOT NULL,
    earlier_class TEXT NOT NULL,
    PRIMARY KEY (job_id, id)
);

-- The answer is empty unless the import rewrote it.
CREATE TABLE replaced_answers (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    rewritten BOOLEAN NOT NULL,
    mark REAL,
    recheck BOOLEAN NOT NULL,
    received INTEGER NOT NULL,
    marking INTEGER NOT NULL,
    absent BOOLEAN NOT NULL,
    answer BLOB NOT NULL,
    PRIMARY KEY (job_id, student_id, question_id)
);
