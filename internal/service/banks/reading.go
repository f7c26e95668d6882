package banks

import (
	"bytes"
	"context"

	"zhubi/cdm"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/sheet/matrixsheet"
)

// Items are the practice items for an exam's bank or a course's.
type Items struct {
	// Sheet lists them with their knowledge points, as `zhubi recommend --bank` takes. It may also word them and give
	// their full marks.
	Sheet *files.File
	// Records are a platform's, and count if there is no sheet.
	Records []matrixsheet.ItemRecord
}

// ReadItems reads items for the exam or course behind a gate, and has them kept before it lets another file in.
func ReadItems[B any](ctx context.Context, gate *files.Gate, a access.Actor, id string, items Items, keep func(analysis.BankList, []problem.Problem) (B, error)) (nothing B, _ error) {
	if items.Sheet != nil {
		return readSheet(ctx, gate, a, id, *items.Sheet, func(file files.File) (analysis.BankList, []problem.Problem, error) {
			return matrixsheet.ReadBankList(file.Name, bytes.NewReader(file.Data))
		}, keep)
	}
	if err := gate.Permit(ctx, a, id); err != nil {
		return nothing, err
	}
	err := checkRecords("items", items.Records, limits.MaxBankItems, func(r matrixsheet.ItemRecord) error { return limits.CheckName("a question's id", r.ID, false) })
	if err != nil {
		return nothing, err
	}
	list, err := matrixsheet.BankListOf(items.Records)
	if err != nil {
		return nothing, err
	}
	return keep(list, nil)
}

// ReadResults is [ReadItems] for a sheet of scores, as `zhubi diagnose` takes.
func ReadResults[B any](ctx context.Context, gate *files.Gate, a access.Actor, id string, file files.File, keep func(cdm.Data, []problem.Problem) (B, error)) (B, error) {
	return readSheet(ctx, gate, a, id, file, func(file files.File) (cdm.Data, []problem.Problem, error) {
		return matrixsheet.Read(matrixsheet.Files{Scores: matrixsheet.Source{Name: file.Name, Reader: bytes.NewReader(file.Data)}})
	}, keep)
}

func readSheet[T, B any](ctx context.Context, gate *files.Gate, a access.Actor, id string, file files.File,
	read func(files.File) (T, []problem.Problem, error), keep func(T, []problem.Problem) (B, error)) (nothing B, _ error) {
	release, err := gate.Admit(ctx, a, id, file)
	if err != nil {
		return nothing, err
	}
	defer release()
	content, warnings, err := read(file)
	if err != nil {
		return nothing, err
	}
	return keep(content, warnings)
}
