-- Each school numbers its own events. All up to the number in expired are gone.
CREATE TABLE feeds (
    school_id TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,
    happened_at INTEGER NOT NULL,
    expired INTEGER NOT NULL
);

-- An event with a user is for that user alone, and may outlive its exam. The others are for whoever may see the exam.
CREATE TABLE events (
    school_id TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    happened_at INTEGER NOT NULL,
    exam_id TEXT NOT NULL,
    exam_external_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    type TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (school_id, sequence)
);
CREATE INDEX events_by_exam ON events (exam_id, sequence);

ALTER TABLE exams ADD COLUMN external_id TEXT NOT NULL DEFAULT '';
CREATE INDEX exams_by_external_id ON exams (external_id) WHERE external_id <> '';
ALTER TABLE answers ADD COLUMN external_id TEXT NOT NULL DEFAULT '';
CREATE INDEX answers_by_external_id ON answers (exam_id, external_id) WHERE external_id <> '';
