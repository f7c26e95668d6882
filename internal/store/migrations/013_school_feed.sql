-- Such a webhook sends the events of every exam in the school, for as long as its user is an administrator.
ALTER TABLE webhooks ADD COLUMN all_exams BOOLEAN NOT NULL DEFAULT FALSE;
