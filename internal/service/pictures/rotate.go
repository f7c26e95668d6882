package pictures

import (
	"context"
	"slices"

	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Turn says which way up a picture is to be shown.
type Turn struct {
	Rotation int `json:"rotation" enum:"0,90,180,270" doc:"Degrees clockwise from the way that a browser shows the file."`
}

// Rotate turns one of an answer's pictures for everyone. It changes no score or version, so the exam may be finalised.
func (s *Service) Rotate(ctx context.Context, a access.Actor, examID string, cell scores.Cell, id string, turn Turn) (picture.Attachment, error) {
	return access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (picture.Attachment, error) {
		answer, err := scores.AnswerAt(tx, e.ID, cell)
		if err != nil {
			return picture.Attachment{}, err
		}
		return RotateAmong(tx, e.ID, []store.Answer{answer}, id, turn)
	})
}

// RotateAmong turns a picture in those of some answers that have it. It checks no rights, and needs the exam's lock.
func RotateAmong(tx *store.Tx, examID string, answers []store.Answer, id string, turn Turn) (turned picture.Attachment, _ error) {
	if !slices.Contains([]int{0, 90, 180, 270}, turn.Rotation) {
		return turned, refusal.BadChoice.With("rotation", "0, 90, 180, 270")
	}
	for _, answer := range answers {
		if attachment, found := answer.Scan.Find(id); found {
			attachment.Rotation = turn.Rotation
			turned = attachment
			if err := tx.SaveScan(examID, answer.Cell, answer.Scan.TurnedLike(turned)); err != nil {
				return turned, err
			}
		}
	}
	if turned.ID == "" {
		return turned, noPicture.With()
	}
	return turned, nil
}
