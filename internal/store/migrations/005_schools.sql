-- A school's code is what its members type to sign in. All that was stored before belongs to the first school.
CREATE TABLE schools (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    disabled BOOLEAN NOT NULL,
    created_at INTEGER NOT NULL
);
INSERT INTO schools SELECT 'default', 'default', '', FALSE, COALESCE(MIN(created_at), 0) FROM users;
-- The server's operators belong to no school. This row stands in for one, so that their accounts work as all others do.
INSERT INTO schools VALUES ('operator', 'operator', '', FALSE, 0);

-- SQLite can neither add a foreign key to a table with rows nor drop a UNIQUE. So these columns have no foreign key,
-- and the unique column becomes a handle, which is the school's id and the folded name.
ALTER TABLE users ADD COLUMN school_id TEXT NOT NULL DEFAULT 'default';
ALTER TABLE users RENAME COLUMN folded_name TO handle;
ALTER TABLE users ADD COLUMN folded_name TEXT NOT NULL DEFAULT '';
UPDATE users SET folded_name = handle, handle = 'ID ' || id;
UPDATE users SET handle = school_id || '/' || folded_name;
CREATE INDEX users_by_school ON users (school_id, folded_name);
CREATE INDEX users_by_name ON users (folded_name);

ALTER TABLE exams ADD COLUMN school_id TEXT NOT NULL DEFAULT 'default';
CREATE INDEX exams_by_school ON exams (school_id);

-- A dictionary without a school came with the server or from its data folder, and every school can use it.
ALTER TABLE dictionaries ADD COLUMN school_id TEXT NOT NULL DEFAULT '';
UPDATE dictionaries SET school_id = 'default' WHERE NOT built_in AND NOT (kind = 'thesaurus' AND name = 'cilin' AND created_by = 'zhubi');
CREATE UNIQUE INDEX dictionaries_by_school ON dictionaries (school_id, kind, name, version);

ALTER TABLE replies ADD COLUMN school_id TEXT NOT NULL DEFAULT 'default';

-- A set-up link with a school is an invitation to administer it.
ALTER TABLE sessions ADD COLUMN school_id TEXT REFERENCES schools ON DELETE CASCADE;

-- 0 is for a key that never expires.
ALTER TABLE api_keys ADD COLUMN expires_at INTEGER NOT NULL DEFAULT 0;
