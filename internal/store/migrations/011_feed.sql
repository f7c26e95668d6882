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
ALTER TABLE answers ADD COLUMN external_id TEXT NOT NULL DEFAULT '';
CREATE INDEX answers_by_external_id ON answers (exam_id, external_id) WHERE external_id <> '';
ALTER TABLE students ADD COLUMN external_id TEXT NOT NULL DEFAULT '';

-- A webhook reads its user's feed, and has come as far as sequence. The queue's job in holder is sending, or waiting to
-- try again, and is replaced if it is silent until due_at.
CREATE TABLE webhooks (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    url TEXT NOT NULL,
    description TEXT NOT NULL,
    types TEXT NOT NULL,
    secret TEXT NOT NULL,
    former_secret TEXT NOT NULL,
    former_until INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    stopped TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    happened_at INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    failing_since INTEGER NOT NULL,
    retry_at INTEGER NOT NULL,
    holder INTEGER NOT NULL,
    due_at INTEGER NOT NULL
);

-- The log holds no body, sent or received, and so nothing of a student's.
CREATE TABLE deliveries (
    webhook_id TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event_id TEXT NOT NULL,
    type TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    happened_at INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    sent_at INTEGER NOT NULL,
    took INTEGER NOT NULL,
    status INTEGER NOT NULL,
    failure TEXT NOT NULL,
    PRIMARY KEY (webhook_id, number)
);
