package markers

import (
	"context"

	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/pictures"
	"zhubi/internal/store"
)

// Attachment reads a picture of an answer in one of the actor's tasks, unless it came after she was served that.
func (s *Service) Attachment(ctx context.Context, a access.Actor, at Desk, task, id string) (files.Export, error) {
	return read(ctx, s, a, at, func(d *sitting) (files.Export, error) {
		members, err := d.members(task)
		if err != nil {
			return files.Export{}, err
		}
		var served []store.Answer
		for _, m := range members {
			if m.own.Text == m.answer.HandedIn() {
				served = append(served, m.answer)
			}
		}
		return pictures.Among(d.tx, d.ExamID, served, id)
	})
}
