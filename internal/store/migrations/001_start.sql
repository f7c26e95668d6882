-- Times are milliseconds since 1970. A clock is an exam's own counter of changes.
--
-- PostgreSQL's statistics know nothing of a new exam, so to its planner any index that starts with exam_id looks as good
-- as the primary key. Such indexes have a condition that always holds, and only queries that repeat it can use them.

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    roles TEXT NOT NULL,
    disabled BOOLEAN NOT NULL,
    created_at INTEGER NOT NULL
);

CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    submit_only BOOLEAN NOT NULL,
    revoked BOOLEAN NOT NULL,
    created_at INTEGER NOT NULL
);

-- A session without a user is a set-up link.
CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    user_id TEXT REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);

CREATE TABLE attempts (
    hash TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);

CREATE TABLE replies (
    hash TEXT PRIMARY KEY,
    request TEXT NOT NULL,
    exam_id TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body BLOB
);
CREATE INDEX replies_by_expiry ON replies (expires_at);

CREATE TABLE dictionaries (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    position INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    built_in BOOLEAN NOT NULL,
    predicates TEXT NOT NULL,
    created_by TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    content BLOB NOT NULL
);
CREATE INDEX dictionaries_by_name ON dictionaries (kind, name, position);

CREATE TABLE exams (
    id TEXT PRIMARY KEY,
    owner_id TEXT NOT NULL REFERENCES users,
    title TEXT NOT NULL,
    clock INTEGER NOT NULL,
    draft_id TEXT NOT NULL,
    pinned_id TEXT NOT NULL,
    finalised_at INTEGER NOT NULL,
    finalised_by TEXT NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX exams_by_owner ON exams (owner_id);

CREATE TABLE shares (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    access TEXT NOT NULL,
    PRIMARY KEY (exam_id, user_id)
);
CREATE INDEX shares_by_user ON shares (user_id);

-- A paper never changes, so every server can cache it by its id.
CREATE TABLE papers (
    id TEXT PRIMARY KEY,
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    body BLOB NOT NULL
);
CREATE INDEX papers_by_exam ON papers (exam_id);

CREATE TABLE paper_dictionaries (
    paper_id TEXT NOT NULL REFERENCES papers ON DELETE CASCADE,
    dictionary_id TEXT NOT NULL REFERENCES dictionaries,
    PRIMARY KEY (paper_id, dictionary_id)
);

CREATE TABLE students (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    position INTEGER NOT NULL,
    on_roster BOOLEAN NOT NULL,
    PRIMARY KEY (exam_id, id)
);
CREATE INDEX students_in_order ON students (exam_id, position) WHERE position <> 0;

-- The two largest tables have no foreign key, which would cost a look-up for every row written.
CREATE TABLE answers (
    exam_id TEXT NOT NULL,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    grp TEXT NOT NULL,
    status TEXT NOT NULL,
    machine REAL,
    mark REAL,
    flagged BOOLEAN NOT NULL,
    recheck BOOLEAN NOT NULL,
    confidence REAL NOT NULL,
    revision INTEGER NOT NULL,
    received INTEGER NOT NULL,
    version INTEGER NOT NULL,
    marking INTEGER NOT NULL,
    mark_hash INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    changed_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    absent BOOLEAN NOT NULL,
    answer BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (exam_id, student_id, question_id)
);
CREATE INDEX answers_for_review ON answers (exam_id, question_id, grp, mark, flagged, recheck, confidence, version) WHERE grp <> '';

-- The states that an answer has left. Its present state is its row in answers.
CREATE TABLE history (
    exam_id TEXT NOT NULL,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    replaced INTEGER NOT NULL,
    status TEXT NOT NULL,
    machine REAL,
    mark REAL,
    revision INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    changed_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    absent BOOLEAN NOT NULL,
    answer BLOB NOT NULL,
    PRIMARY KEY (exam_id, student_id, question_id, replaced)
);

CREATE TABLE tallies (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    question_id TEXT NOT NULL,
    answers INTEGER NOT NULL,
    marked INTEGER NOT NULL,
    to_review INTEGER NOT NULL,
    unscored INTEGER NOT NULL,
    mark_hashes INTEGER NOT NULL,
    PRIMARY KEY (exam_id, question_id)
);

-- What each act of marking replaced, for undoing it.
CREATE TABLE markings (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    user_id TEXT NOT NULL,
    marking INTEGER NOT NULL,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    earlier_mark REAL,
    earlier_recheck BOOLEAN NOT NULL,
    earlier_marking INTEGER NOT NULL,
    PRIMARY KEY (exam_id, user_id, marking, student_id, question_id)
);

-- Things that an exam holds whole: uploaded files, its sample, its diagnosis.
CREATE TABLE documents (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    name TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (exam_id, name)
);

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    step INTEGER NOT NULL,
    done INTEGER NOT NULL,
    total INTEGER NOT NULL,
    created_by TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    touched_at INTEGER NOT NULL,
    detail BLOB NOT NULL
);
CREATE INDEX jobs_by_exam ON jobs (exam_id, created_at);
CREATE INDEX jobs_by_state ON jobs (state);

-- The answers that an import has yet to store.
CREATE TABLE chunks (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (job_id, number)
);

-- The results that a regrade would put in place of the stored ones.
CREATE TABLE proposals (
    job_id TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    grp TEXT NOT NULL,
    status TEXT NOT NULL,
    machine REAL,
    flagged BOOLEAN NOT NULL,
    confidence REAL NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (job_id, student_id, question_id)
);

-- Each student's part of the latest diagnosis, apart from the rest so that a page reads only what it shows.
CREATE TABLE diagnoses (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    class TEXT NOT NULL,
    position INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (exam_id, student_id)
);
CREATE INDEX diagnoses_in_order ON diagnoses (exam_id, position, class) WHERE position <> 0;
