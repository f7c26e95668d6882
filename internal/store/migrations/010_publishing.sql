-- An exam has a row here while it is given back. appeals_until is 0 if no appeals are taken.
CREATE TABLE publications (
    exam_id TEXT PRIMARY KEY REFERENCES exams ON DELETE CASCADE,
    show_references BOOLEAN NOT NULL,
    appeals_until INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    published_at INTEGER NOT NULL,
    published_by TEXT NOT NULL
);

CREATE TABLE result_links (
    exam_id TEXT NOT NULL REFERENCES publications ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    opened_at INTEGER NOT NULL,
    PRIMARY KEY (exam_id, student_id),
    FOREIGN KEY (exam_id, student_id) REFERENCES students ON DELETE CASCADE
);

-- Appeals outlast the publication, as the record of why a score changed.
CREATE TABLE appeals (
    id TEXT PRIMARY KEY,
    exam_id TEXT NOT NULL,
    student_id TEXT NOT NULL,
    question_id TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    score_before REAL,
    score_after REAL,
    reply TEXT NOT NULL,
    decided_at INTEGER NOT NULL,
    decided_by TEXT NOT NULL,
    FOREIGN KEY (exam_id, student_id) REFERENCES students ON DELETE CASCADE
);
CREATE INDEX appeals_by_student ON appeals (exam_id, student_id);
