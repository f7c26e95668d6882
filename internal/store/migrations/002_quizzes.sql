-- A quiz's body never changes, so every server can cache it by its id. Its paper is a row of papers.
CREATE TABLE quizzes (
    id TEXT PRIMARY KEY,
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    paper_id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    body BLOB NOT NULL,
    model BLOB NOT NULL
);
CREATE INDEX quizzes_by_exam ON quizzes (exam_id, created_at);

-- A student has one attempt at a quiz, and at most one link to it.
CREATE TABLE quiz_attempts (
    quiz_id TEXT NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    link_hash TEXT UNIQUE,
    expires_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    verdicts TEXT NOT NULL,
    to_review INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (quiz_id, student_id)
);
CREATE INDEX quiz_attempts_in_order ON quiz_attempts (quiz_id, class, student_id);

-- How many attempts were shown each question. The row without a question counts the attempts that began.
CREATE TABLE quiz_exposure (
    quiz_id TEXT NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    question_id TEXT NOT NULL,
    shown INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, question_id)
);
