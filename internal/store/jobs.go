package store

import (
	"time"

	"zhubi/internal/exam"
)

// JobKind says what a job does.
type JobKind string

// ImportJob stores its students first, and their answers step by step.
const ImportJob JobKind = "import"

// JobState says how far a job has come.
type JobState string

// The states. A Ready job waits for a person; the last three are final.
const (
	Running   JobState = "running"
	Ready     JobState = "ready"
	Done      JobState = "done"
	Failed    JobState = "failed"
	Cancelled JobState = "cancelled"
)

const openStates = `('running', 'ready')`

// Open reports whether a job can still change anything.
func (s JobState) Open() bool { return s == Running || s == Ready }

// Job is background work on an exam, with the service's own notes as its Detail.
type Job[D any] struct {
	ID, ExamID string
	Kind       JobKind
	State      JobState
	// Step counts saves, so that of two workers on one job only one can go on.
	Step                 int64
	Done, Total          int
	CreatedBy            string
	CreatedAt, TouchedAt time.Time
	Detail               D
}

const jobColumns = `exam_id, kind, state, step, done, total, created_by, created_at, touched_at, detail`

func (j *Job[D]) fields() []any {
	return []any{&j.ID, &j.ExamID, &j.Kind, &j.State, &j.Step, &j.Done, &j.Total, &j.CreatedBy, millis{&j.CreatedAt}, millis{&j.TouchedAt}, packed{&j.Detail}}
}

// SaveJob adds or replaces a job. One that is over loses its working rows.
func SaveJob[D any](tx *Tx, j Job[D]) error {
	detail, err := pack(j.Detail)
	if err != nil {
		return err
	}
	same, err := one(tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM jobs WHERE id = $1 AND state = $2)`, j.ID, j.State)
	if err == nil && !same {
		err = tx.Emit(j.ExamID, jobEvent(j.State), EventData{Job: &EventJob{j.ID, j.Kind, j.Done, j.Total}})
	}
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO jobs (id, `+jobColumns+`) VALUES `+placeholders(0, 11)+overwriting("id", jobColumns),
		j.ID, j.ExamID, j.Kind, j.State, j.Step, j.Done, j.Total, j.CreatedBy, j.CreatedAt, j.TouchedAt, detail)
	if err != nil || j.State.Open() {
		return err
	}
	if j.Kind == ImportJob {
		if err := tx.deleteUnexpected(j.ExamID); err != nil {
			return err
		}
	}
	return tx.execAll([]string{`DELETE FROM chunks WHERE job_id = $1`, `DELETE FROM chunk_pictures WHERE job_id = $1`, `DELETE FROM proposals WHERE job_id = $1`}, j.ID)
}

// ReadJob reads one job.
func ReadJob[D any](tx *Tx, id string) (Job[D], error) {
	return one(tx, (*Job[D]).fields, `SELECT id, `+jobColumns+` FROM jobs WHERE id = $1`, id)
}

// Jobs lists an exam's jobs, the newest first.
func Jobs[D any](tx *Tx, examID string, w Window) ([]Job[D], error) {
	return all(tx, (*Job[D]).fields, `SELECT id, `+jobColumns+` FROM jobs WHERE exam_id = $1 ORDER BY created_at DESC, id`+w.sql(), examID)
}

// OpenJobs lists those of an exam's jobs that are running or ready.
func OpenJobs[D any](tx *Tx, examID string) ([]Job[D], error) {
	return all(tx, (*Job[D]).fields, `SELECT id, `+jobColumns+` FROM jobs WHERE exam_id = $1 AND state IN `+openStates+` ORDER BY created_at, id`, examID)
}

// TouchJob says that a job's worker is alive, and reports whether the job is still running.
func (tx *Tx) TouchJob(id string, now time.Time) (running bool, err error) {
	return tx.changes(`UPDATE jobs SET touched_at = $2 WHERE id = $1 AND state = 'running'`, id, now)
}

// SilentJobs lists the running jobs that nobody has touched since a time.
func (tx *Tx) SilentJobs(since time.Time) ([]string, error) {
	return all(tx, itself[string], `SELECT id FROM jobs WHERE state = 'running' AND touched_at <= $1`, since)
}

// Chunk is some of an import's answers, ready to store.
type Chunk []byte

// NewChunk packs answers, without the contents of their pictures.
func NewChunk(answers []exam.Answer) (Chunk, error) { return pack(answers) }

// AddChunks stores an import's answers, numbering the chunks from 0.
func (tx *Tx) AddChunks(jobID string, chunks []Chunk) error {
	for number, chunk := range chunks {
		if err := tx.exec(`INSERT INTO chunks (job_id, number, body) VALUES ($1, $2, $3)`, jobID, number, []byte(chunk)); err != nil {
			return err
		}
	}
	return nil
}

// Chunk reads one chunk.
func (tx *Tx) Chunk(jobID string, number int) ([]exam.Answer, error) {
	return one(tx, func(answers *[]exam.Answer) []any { return []any{packed{answers}} }, `SELECT body FROM chunks WHERE job_id = $1 AND number = $2`, jobID, number)
}

// AddChunkPictures stores the pictures of all of an import's answers, reading one at a time.
func (tx *Tx) AddChunkPictures(jobID string, answers []exam.Answer) error {
	for place, answer := range answers {
		for page, file := range answer.Pictures {
			content, err := file.Content()
			if err == nil {
				err = tx.exec(`INSERT INTO chunk_pictures (job_id, answer, page, content) VALUES ($1, $2, $3, $4)`, jobID, place, page, content)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// ChunkPicture reads one picture of the answer at a place among an import's.
func (tx *Tx) ChunkPicture(jobID string, place, page int) ([]byte, error) {
	return one(tx, itself[[]byte], `SELECT content FROM chunk_pictures WHERE job_id = $1 AND answer = $2 AND page = $3`, jobID, place, page)
}

// emitOpenJobsEnd is for jobs that are about to be deleted, so that no reader waits for them for ever.
func (tx *Tx) emitOpenJobsEnd(examID string) error {
	open, err := OpenJobs[struct{}](tx, examID)
	for _, j := range open {
		if err == nil {
			err = tx.Emit(examID, jobEvent(Cancelled), EventData{Job: &EventJob{j.ID, j.Kind, j.Done, j.Total}})
		}
	}
	return err
}
