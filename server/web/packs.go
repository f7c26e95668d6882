package web

import (
	"cmp"
	"errors"

	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/packs"
)

func packRoutes() []route {
	return []route{
		{pattern: "GET /ontologies/trial", handle: showPackTrial},
		{pattern: "POST /ontologies/trial", handle: tryPack, upload: true},
		{pattern: "GET /ontologies/draft", handle: func(v *visit) error { return v.download(v.service.Packs.Draft(v.ctx, v.actor, v.field("exam"))) }},
	}
}

type packTrialPage struct {
	Exams      []packs.Exam
	Ontologies []dictionaries.Dictionary
	// Chosen is NAME or NAME@VERSION.
	Chosen string
}

func showPackTrial(v *visit) error {
	exams, err := v.service.Packs.Exams(v.ctx, v.actor)
	ontologies, listErr := v.dictionaries(dictionaries.OntologyKind)
	if err := errors.Join(err, listErr); err != nil {
		return err
	}
	return v.page("pack-trial", packTrialPage{exams, ontologies, v.field("name")})
}

func tryPack(v *visit) error {
	trial, err := v.packTrial()
	if err != nil {
		return err
	}
	return v.fragment("pack-trial", "result", trial)
}

// packTrial takes a file for a new version of the ontology that is chosen, if one is.
func (v *visit) packTrial() (packs.Trial, error) {
	file, err := v.uploadedDictionary()
	switch {
	case err == nil:
		file.Name = cmp.Or(dictionaries.NameOf(v.field("stored")), file.Name)
		return v.service.Packs.Try(v.ctx, v.actor, v.field("exam"), file)
	case v.checked("stored"):
		return v.service.Packs.TryStored(v.ctx, v.actor, v.field("exam"), v.field("stored"))
	}
	return packs.Trial{}, invalid("请选择一个本体，或上传一个文件")
}
