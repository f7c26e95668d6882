-- How a question that is shared out among colleagues is marked. A null gap_limit follows the question's full marks.
CREATE TABLE marking_plans (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    question_id TEXT NOT NULL,
    mode TEXT NOT NULL,
    scope TEXT NOT NULL,
    gap_limit REAL,
    settle TEXT NOT NULL,
    PRIMARY KEY (exam_id, question_id)
);

CREATE TABLE assignments (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    exam_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    duty TEXT NOT NULL,
    PRIMARY KEY (user_id, exam_id, question_id, duty),
    FOREIGN KEY (exam_id, question_id) REFERENCES marking_plans ON DELETE CASCADE
);
CREATE INDEX assignments_by_question ON assignments (exam_id, question_id);

-- One marker's hold on one answer, at version 0 (-1 once lost), or a mark that the marker gave it. A task is the near-identical answers
-- that were served together. A ballot counts only while its answer has the text and the full marks that it was given for.
CREATE TABLE ballots (
    task TEXT NOT NULL,
    version INTEGER NOT NULL,
    member INTEGER NOT NULL,
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    marker TEXT NOT NULL,
    duty TEXT NOT NULL,
    mode TEXT NOT NULL,
    state TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    machine REAL,
    settled INTEGER NOT NULL,
    touched_at INTEGER NOT NULL,
    answer BLOB NOT NULL,
    ticks TEXT NOT NULL,
    comment TEXT NOT NULL,
    grounds TEXT NOT NULL,
    PRIMARY KEY (task, version, member)
);
CREATE INDEX ballots_by_answer ON ballots (exam_id, student_id, question_id);
CREATE INDEX ballots_held ON ballots (exam_id, question_id, user_id) WHERE version = 0;
CREATE INDEX ballots_given ON ballots (exam_id, question_id, user_id, version) WHERE version > 0;
