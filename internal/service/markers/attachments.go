package markers

import (
	"context"

	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/pictures"
	"zhubi/internal/store"
)

// served lists a task's answers, but for those that have been replaced since the actor was served them.
func (d *sitting) served(task string) (answers []store.Answer, _ error) {
	members, err := d.members(task)
	for _, m := range members {
		if m.own.Text == m.answer.HandedIn() {
			answers = append(answers, m.answer)
		}
	}
	return answers, err
}

// Attachment reads a picture of an answer in one of the actor's tasks.
func (s *Service) Attachment(ctx context.Context, a access.Actor, at Desk, task, id string) (files.Export, error) {
	return read(ctx, s, a, at, func(d *sitting) (files.Export, error) {
		answers, err := d.served(task)
		if err != nil {
			return files.Export{}, err
		}
		return pictures.Among(d.tx, d.ExamID, answers, id)
	})
}

// Rotate turns such a picture for everyone.
func (s *Service) Rotate(ctx context.Context, a access.Actor, at Desk, task, id string, turn pictures.Turn) (picture.Attachment, error) {
	return write(ctx, s, a, at, 0, func(d *sitting) (picture.Attachment, error) {
		answers, err := d.served(task)
		if err != nil {
			return picture.Attachment{}, err
		}
		return pictures.RotateAmong(d.tx, d.ExamID, answers, id, turn)
	})
}
