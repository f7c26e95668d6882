-- What a mark holds beside its score, in every table that keeps one. Ticks are JSON, or empty for a total.
ALTER TABLE answers ADD COLUMN ticks TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN grounds TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD COLUMN ticks TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD COLUMN grounds TEXT NOT NULL DEFAULT '';
ALTER TABLE markings ADD COLUMN ticks TEXT NOT NULL DEFAULT '';
ALTER TABLE markings ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE markings ADD COLUMN grounds TEXT NOT NULL DEFAULT '';
ALTER TABLE replaced_answers ADD COLUMN ticks TEXT NOT NULL DEFAULT '';
ALTER TABLE replaced_answers ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE replaced_answers ADD COLUMN grounds TEXT NOT NULL DEFAULT '';

-- What a regrade would make of a mark by point, if it would change it.
ALTER TABLE proposals ADD COLUMN rescaled REAL;
