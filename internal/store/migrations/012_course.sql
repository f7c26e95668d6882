-- A course stores no estimates. They are worked out from its exams as they stand, so they follow every mark and deletion.
CREATE TABLE courses (
    id TEXT PRIMARY KEY,
    school_id TEXT NOT NULL REFERENCES schools ON DELETE CASCADE,
    owner_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    title TEXT NOT NULL,
    clock INTEGER NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX courses_by_owner ON courses (owner_id);

CREATE TABLE course_shares (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    access TEXT NOT NULL,
    PRIMARY KEY (course_id, user_id)
);
CREATE INDEX course_shares_by_user ON course_shares (user_id);

-- held_on is a date, as 2026-09-01.
CREATE TABLE course_exams (
    exam_id TEXT PRIMARY KEY REFERENCES exams ON DELETE CASCADE,
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    held_on TEXT NOT NULL
);
CREATE INDEX course_exams_by_course ON course_exams (course_id);

-- Things that a course holds whole: its knowledge points and its bank. Neither names a student.
CREATE TABLE course_documents (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    name TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (course_id, name)
);

CREATE TABLE course_students (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (course_id, student_id)
);

-- The bank's items that each student has done. The score is null for one that was not marked.
CREATE TABLE course_results (
    course_id TEXT NOT NULL REFERENCES courses ON DELETE CASCADE,
    student_id TEXT NOT NULL,
    item_id TEXT NOT NULL,
    score REAL,
    PRIMARY KEY (course_id, student_id, item_id)
);
