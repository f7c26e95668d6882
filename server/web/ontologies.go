package web

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/paging"
	"zhubi/ontology"
)

func ontologyRoutes() []route {
	return []route{
		{pattern: "GET /ontologies", handle: showOntologies},
		{pattern: "POST /ontologies/check", handle: checkOntology, role: access.Expert, upload: true},
		{pattern: "POST /ontologies", handle: addDictionary, role: access.Expert, upload: true},
		{pattern: "POST /ontologies/delete", handle: deleteDictionary, role: access.Expert},
		{pattern: "GET /ontologies/report", handle: showOntologyReport},
		{pattern: "POST /ontologies/report", handle: remapOntology, role: access.Expert},
		{pattern: "GET /ontologies/browse", handle: browseOntology},
		{pattern: "GET /ontologies/branch", handle: showBranch},
		{pattern: "POST /ontologies/similarity", handle: showSimilarity},
	}
}

// ontologyTitle names the bundled ontologies in Chinese.
func ontologyTitle(reference string) string {
	return exam.DictionaryTitle(dictionaries.NameOf(reference))
}

func (v *visit) dictionaries(kind dictionaries.DictionaryKind) ([]dictionaries.Dictionary, error) {
	return paging.All(func(p paging.Page) (paging.List[dictionaries.Dictionary], error) {
		return v.service.Dictionaries.List(v.ctx, v.actor, kind, p)
	})
}

type ontologiesPage struct{ Ontologies, Thesauruses []dictionaries.Dictionary }

func showOntologies(v *visit) error {
	ontologies, err := v.dictionaries(dictionaries.OntologyKind)
	thesauruses, thesaurusesErr := v.dictionaries(dictionaries.ThesaurusKind)
	if err := errors.Join(err, thesaurusesErr); err != nil {
		return err
	}
	return v.page("ontologies", ontologiesPage{ontologies, thesauruses})
}

// meaningField starts the name of the field that maps a predicate, and the predicate's key ends it.
const meaningField = "meaning-"

// predicates lays the form's choices over a mapping. An empty choice leaves a predicate to the built-in meanings.
func (v *visit) predicates(base map[string]string) map[string]string {
	mapping := map[string]string{}
	maps.Copy(mapping, base)
	for name := range v.gin.Request.Form {
		if key, ok := strings.CutPrefix(name, meaningField); ok {
			if mapping[key] = v.field(name); mapping[key] == "" {
				delete(mapping, key)
			}
		}
	}
	return mapping
}

func (v *visit) uploadedDictionary() (dictionaries.NewDictionary, error) {
	file, err := v.file()
	name := cmp.Or(v.text("name"), strings.TrimSuffix(file.Name, path.Ext(file.Name)))
	return dictionaries.NewDictionary{Kind: dictionaries.DictionaryKind(v.field("kind")), Name: name, Content: file.Data, Predicates: v.predicates(nil)}, err
}

type checkPage struct {
	dictionaries.OntologyCheck
	Reference string
	Editable  bool
	Rows      []predicateRow
}

type predicateRow struct {
	ontology.PredicateUse
	Field    string
	Unmapped bool
	Choices  []choice
}

// listedPredicates bounds each kind of row.
const listedPredicates = 100

func newCheckPage(check dictionaries.OntologyCheck, mapping map[string]string) checkPage {
	page := checkPage{OntologyCheck: check}
	var meanings []string
	for _, relation := range ontology.Relations() {
		meanings = append(meanings, relation.Word(), relation.ChineseWord())
	}
	left := maps.Clone(mapping)
	add := func(uses []ontology.PredicateUse, unmapped bool) {
		for _, use := range uses[:min(len(uses), listedPredicates)] {
			key, automatic := cmp.Or(use.IRI, use.Name), use.Meaning.ChineseWord()+"（自动）"
			if mapping[use.Name] != "" {
				key = use.Name
			}
			if unmapped {
				automatic = "未使用，请选择"
			} else if mapping[key] != "" {
				automatic = "自动识别"
			}
			page.Rows = append(page.Rows, predicateRow{use, meaningField + key, unmapped, append(choices(mapping[key], "", automatic), choices(mapping[key], meanings...)...)})
			delete(left, key)
		}
	}
	add(check.Unmapped, true)
	var claims []ontology.PredicateUse
	for _, claim := range check.Equivalences {
		claims = append(claims, ontology.PredicateUse{Name: claim.Key, Uses: 1, Example: "文件称两者等价；确是同一概念请选“同义词”"})
	}
	add(claims, true)
	add(check.Mapped, false)
	// Choices that the report no longer lists, such as a confirmed claim, must stay in the form.
	for _, key := range slices.Sorted(maps.Keys(left)) {
		add([]ontology.PredicateUse{{Name: key}}, false)
	}
	return page
}

// checkOntology stores nothing: the file stays in the form, and is sent again to be saved.
func checkOntology(v *visit) error {
	file, err := v.uploadedDictionary()
	if err != nil {
		return err
	}
	check, err := v.service.Dictionaries.CheckOntology(v.ctx, v.actor, file)
	if err != nil {
		return err
	}
	page := newCheckPage(check, file.Predicates)
	page.Editable = true
	return v.fragment("ontologies", "checked", page)
}

func addDictionary(v *visit) error {
	add := v.service.Dictionaries.AddNew
	if v.checked("replace") {
		add = v.service.Dictionaries.Add
	}
	file, err := v.uploadedDictionary()
	if err == nil {
		_, err = add(v.ctx, v.actor, file)
	}
	if file.Kind == dictionaries.ThesaurusKind {
		return v.done(err, "/ontologies", "词库已保存。已有的考试在重新评分之后才会用到它。")
	}
	return v.done(err, address("/ontologies/browse", "name", file.Name), "本体已保存，可以在“试卷”页选用。")
}

func deleteDictionary(v *visit) error {
	return v.done(v.service.Dictionaries.Delete(v.ctx, v.actor, dictionaries.DictionaryKind(v.field("kind")), v.field("name")), "/ontologies", "已删除。")
}

func showOntologyReport(v *visit) error {
	d, _, err := v.service.Dictionaries.File(v.ctx, v.actor, dictionaries.OntologyKind, v.field("name"))
	check, checkErr := v.service.Dictionaries.OntologyReport(v.ctx, v.actor, v.field("name"))
	if err := errors.Join(err, checkErr); err != nil {
		return err
	}
	page := newCheckPage(check, d.Predicates)
	page.Reference, page.Editable = v.field("name"), v.actor.Is(access.Expert) && !d.BuiltIn
	return v.page("check", page)
}

func remapOntology(v *visit) error {
	d, content, err := v.service.Dictionaries.File(v.ctx, v.actor, dictionaries.OntologyKind, v.field("name"))
	if err == nil {
		_, err = v.service.Dictionaries.Add(v.ctx, v.actor, dictionaries.NewDictionary{Kind: d.Kind, Name: d.Name, Content: content, Predicates: v.predicates(d.Predicates)})
	}
	return v.done(err, address("/ontologies/report", "name", d.Name), "已保存为最新版本。")
}
