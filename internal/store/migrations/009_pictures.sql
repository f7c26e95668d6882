-- A picture belongs to one student, and goes with them. Received is the exam's clock when it first came.
CREATE TABLE attachments (
    exam_id TEXT NOT NULL,
    student_id TEXT NOT NULL,
    id TEXT NOT NULL,
    received INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (exam_id, student_id, id),
    FOREIGN KEY (exam_id, student_id) REFERENCES students ON DELETE CASCADE
);

-- A scan names an answer's pictures and holds their transcript, as JSON. It is empty for an answer without pictures.
ALTER TABLE answers ADD COLUMN scan TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD COLUMN scan TEXT NOT NULL DEFAULT '';
ALTER TABLE replaced_answers ADD COLUMN scan TEXT NOT NULL DEFAULT '';
-- What ballots compare in place of the text, which is the same for any two pictures. It is null without pictures.
ALTER TABLE answers ADD COLUMN handed_in BLOB;
CREATE INDEX answers_with_pictures ON answers (exam_id, student_id, question_id) WHERE scan <> '';
