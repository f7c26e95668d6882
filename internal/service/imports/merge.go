package imports

import (
	"cmp"
	"slices"

	"zhubi/internal/service/grading"
	"zhubi/internal/service/outcome"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// merge decides between a stored answer and one that has arrived, leaving in next what is to be stored.
// An answer from a sheet has no revision: it replaces what arrived before it, and leaves the sender's numbering alone.
// A mark that came without a text is for the stored text, if that is the one that its sender can have seen.
func (b batch) merge(tx *store.Tx, examID string, old, next *store.Answer, sub *grading.Submission, comments scores.Comments) (r outcome.Receipt, changed bool, err error) {
	fromSheet := next.Revision == 0
	stale := old != nil && (fromSheet && next.Received < old.Received || !fromSheet && next.Revision < old.Revision)
	if sub.MarkOnly && old != nil && old.Text != "" && !stale {
		if next.Revision > old.Revision {
			return conflict(*old, markWithoutText), false, nil
		}
		next.Text, next.Scan, next.Absent = old.Text, old.Scan, old.Absent
	}
	switch {
	case old == nil:
		next.Revision, next.Reason = max(next.Revision, 1), scores.Submitted
		r.Outcome, changed = outcome.Created, true
	case scores.SameAnswer(*old, *next) || repeatsText(sub.Answer, *old):
		given := *next
		*next = *old
		// A higher revision of the same text still shuts out the ones between.
		if given.Revision > old.Revision || fromSheet && given.Received > old.Received {
			next.Revision, next.Received, changed = max(old.Revision, given.Revision), max(old.Received, given.Received), true
		}
		if given.ExternalID != "" && given.ExternalID != old.ExternalID && !stale {
			next.ExternalID, changed = given.ExternalID, true
		}
		if given.Mark != nil && old.Mark == nil {
			next.Mark, next.Version, next.Marking, next.Cause, changed = given.Mark, given.Version, 0, given.Cause, true
			next.Reason, next.MarkDetail = scores.Marked, store.MarkDetail{Comment: comments[old.Cell]}
		}
		r.Outcome, r.MarkKept = outcome.Unchanged, given.Mark != nil && *given.Mark != *next.Mark
	case stale:
		*next, r.Outcome = *old, outcome.Stale
	case next.Revision == old.Revision:
		return conflict(*old, revisionConflict), false, nil
	default:
		next.Revision, next.Reason = max(next.Revision, old.Revision), scores.Resubmitted
		next.ExternalID, next.Scan = cmp.Or(next.ExternalID, old.ExternalID), next.Scan.TurnedLike(old.Scan.Attachments...)
		if markedOnPaper(*old, *next) {
			next.Mark, next.MarkDetail = old.Mark, old.MarkDetail
		} else if wasMarked := old.Mark != nil || old.Recheck; wasMarked {
			earlier, err := earlierState(tx, examID, *next)
			if err != nil {
				return r, false, err
			}
			if b.pinned.CheckMark(next.Cell, earlier.Mark, "") == nil && earlier.Mark != nil {
				r.MarkKept = next.Mark != nil && *earlier.Mark != *next.Mark
				next.Mark, next.MarkDetail = earlier.Mark, earlier.MarkDetail
			}
			next.Recheck = next.Mark == nil
		}
		r.Outcome, r.LostMark, changed = outcome.Replaced, old.Mark != nil && next.Mark == nil, true
	}
	state := scores.StateOf(*next)
	r.Cell, r.Revision, r.Score, r.Status, r.NeedsReview, r.Version = next.Cell, next.Revision, state.Score, state.Status, next.ToReview(), next.Version
	return r, changed, nil
}

// earlierState returns an answer as it was when it last had this text, or nothing.
func earlierState(tx *store.Tx, examID string, a store.Answer) (store.Answer, error) {
	history, err := tx.History(examID, a.Cell)
	for _, earlier := range slices.Backward(history) {
		if scores.SameAnswer(earlier, a) {
			return earlier, err
		}
	}
	return store.Answer{}, err
}

func conflict(stored store.Answer, why refusal.Kind) outcome.Receipt {
	return outcome.Receipt{Cell: stored.Cell, Outcome: outcome.Refused, Revision: stored.Revision, Error: refusal.NoticeOf(why.With(stored.Revision))}
}

var (
	revisionConflict = refusal.New(refusal.Conflict, "revision_conflict", "revision %d is stored with another text; send a higher revision to replace it", "已存有版本 %d 且内容不同；如需替换请提交更高的版本号")
	markWithoutText  = refusal.New(refusal.Conflict, "revision_conflict", "revision %d is stored; send that revision to mark it, or send the new answer with the mark", "已存有版本 %d；如需为其评分请提交该版本号，否则请连同新的作答一起提交")
)
