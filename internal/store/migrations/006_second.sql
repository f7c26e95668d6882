-- The language model that a school's administrator has set.
CREATE TABLE llm_servers (
    school_id TEXT PRIMARY KEY REFERENCES schools ON DELETE CASCADE,
    preset TEXT NOT NULL,
    url TEXT NOT NULL,
    model TEXT NOT NULL,
    at_once INTEGER NOT NULL,
    images BOOLEAN NOT NULL,
    changed_at INTEGER NOT NULL,
    changed_by TEXT NOT NULL
);

-- Keys have a table of their own, so that a backup can leave them out.
CREATE TABLE llm_keys (
    school_id TEXT PRIMARY KEY REFERENCES llm_servers ON DELETE CASCADE,
    secret TEXT NOT NULL
);

-- What a language model said, by a digest of the answer and one of the model and the prompt. Each exam has its own copy
-- of the verdicts that it uses, so that deleting one exam changes no other's scores. A trial's text is no student's.
CREATE TABLE verdicts (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    answer TEXT NOT NULL,
    prompt TEXT NOT NULL,
    school_id TEXT NOT NULL,
    trial BOOLEAN NOT NULL,
    failed BOOLEAN NOT NULL,
    verdict BLOB NOT NULL,
    PRIMARY KEY (exam_id, answer, prompt)
);
CREATE INDEX verdicts_by_school ON verdicts (school_id, answer, prompt) WHERE NOT failed;

ALTER TABLE api_keys ADD COLUMN second_marker BOOLEAN NOT NULL DEFAULT FALSE;
