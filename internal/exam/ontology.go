package exam

import (
	"fmt"
	"slices"

	"zhubi/grader/objective"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/nlp"
	"zhubi/ontology"
	"zhubi/ontology/draft"
	"zhubi/ontology/rdf"
)

// What a check of an ontology can find.
var (
	noConcepts = problem.NewKind("no_concepts",
		"it has no concepts: expected classes, SKOS concepts or individuals, a term spreadsheet, or one term a line",
		"没有找到任何概念：需要类、SKOS 概念或个体，或者术语表格，或者每行一个术语")
	noMappedConcepts = problem.NewKind("no_concepts",
		"it has no concepts: map the predicate that holds their names, as in %s=name; its predicates are %s",
		"没有找到任何概念：请把表示名称的谓词对应为“名称”，例如 %s；文件中的谓词有 %s")
	unmappedPredicate = problem.NewKind("unmapped_predicate",
		"%q is not understood (uses: %d, such as %s); map it to a meaning, or to ignore",
		"无法理解“%s”（出现 %d 次，如 %s），请为它指定含义，或设为忽略")
	unusedMapping = problem.NewKind("unused_mapping",
		"the mapping of %q matches nothing; check its spelling",
		"“%s”的对应关系没有用到，请检查拼写")
	unnamedConcepts = problem.NewKind("unnamed_concepts",
		"concepts without a name cannot be found in answers (%d: %s); give each a label, or map the predicate that names them",
		"%d 个概念没有名称，无法在答案中识别（%s），请添加标签，或指定表示名称的谓词")
	undefinedTerms = problem.NewKind("undefined_terms",
		"terms that are only linked to were added as concepts (%d: %s); check their spelling, or give each a row",
		"%d 个术语只在关系中出现，已作为概念加入（%s），请检查拼写，或为它们各加一行")
	cycle = problem.NewKind("cycle",
		"the %[1]s links of %[3]s form a cycle; remove or reverse one",
		"%[3]s 的“%[2]s”关系构成循环，请删除或调转其中一条")
	ambiguousLabel = problem.NewKind("ambiguous_label",
		"%q names several concepts (%s), and counts as any of them; make them one, or keep the label on one",
		"“%s”同时是多个概念的名称（%s），评分时都算对；请合并这些概念，或只保留一处")
	unconfirmedEquivalence = problem.NewKind("unconfirmed_equivalence",
		`%[1]s and %[2]s are declared equivalent but were kept apart; if each earns full marks for the other, map "%[3]s=synonym", and otherwise "%[3]s=related"`,
		"“%[1]s”与“%[2]s”被声明为等价，但名称不同，暂未合并；若二者互换可得满分，请把“%[3]s”设为同义词，否则设为相关")
	missingTerms = problem.NewKind("missing_terms",
		"the paper has likely terms that the ontology lacks (%d: %s); add those that belong to the subject",
		"试卷中有 %d 个可能的术语不在本体中（%s），请补充其中的专业术语")
	skippedImport = problem.NewKind("skipped_import",
		"the import of %s was skipped, since nothing is fetched; to use it, put its file in one folder with this one",
		"未导入 %s（系统不会联网获取）；如需使用，请把该文件与本文件放进同一个文件夹，压缩为 .zip 后上传")
	skippedEntity = problem.NewKind("skipped_entity",
		"the external XML entity %s was skipped, since nothing is fetched; put its text in the file",
		"未读取外部 XML 实体 %s（系统不会联网获取），请把其内容写入文件")
	skippedContext = problem.NewKind("skipped_context",
		"the remote JSON-LD context %s was skipped, with every key that it defines; put the context in the file",
		"未读取远程 JSON-LD 上下文 %s，其中定义的键均被略过，请把上下文写入文件")
	skippedFile = problem.NewKind("skipped_file",
		"%s was skipped: its extension is not that of an ontology, a term list or a spreadsheet",
		"已略过 %s：它的扩展名不是本体、术语表或表格")
)

// OntologySummary words a report's counts.
func OntologySummary(r ontology.Report, language problem.Language) string {
	return problem.Wording{
		English: "concepts: %d; synonyms: %d; is-a links: %d; part-of links: %d; prerequisites: %d; disjoint sets: %d",
		Chinese: "概念 %d 个，同义词 %d 个，上下位关系 %d 条，整体与部分关系 %d 条，前驱关系 %d 条，互斥 %d 组",
	}.In(language, r.Concepts, r.Synonyms, r.KindLinks, r.PartLinks, r.Prerequisites, r.DisjointSets)
}

// ValidateOntology refuses a pack that would add nothing to grading, with a Problem that says what to do.
func ValidateOntology(pack *ontology.Pack, file string) error {
	if pack.Validate() == nil {
		return nil
	}
	report := pack.Check()
	problems := OntologyProblems(report)
	// A skipped import or context is then the likely cause.
	if len(report.Skipped) > 0 && len(report.Unmapped) == 0 {
		problems = SkippedProblems(report.Skipped)
	}
	problems[0].File = file
	return problems[0]
}

// OntologyProblems words what a check found, the gravest first. A clean report has none.
func OntologyProblems(r ontology.Report) (problems []problem.Problem) {
	add := func(kind problem.Kind, args ...any) { problems = append(problems, kind.At(problem.Place{}, args...)) }
	addList := func(kind problem.Kind, names []string, shown int) {
		if len(names) > 0 {
			add(kind, len(names), problem.SomeOf(names, shown))
		}
	}
	if r.Concepts == 0 && len(r.Unmapped) == 0 {
		add(noConcepts)
	} else if r.Concepts == 0 {
		var names []string
		for _, use := range r.Unmapped {
			names = append(names, use.Name)
		}
		add(noMappedConcepts, ontology.LikelyName(r.Unmapped), problem.SomeOf(names, 20))
	}
	problems = append(problems, SkippedProblems(r.Skipped)...)
	for _, key := range r.UnusedMappings {
		add(unusedMapping, key)
	}
	for _, e := range r.Equivalences {
		add(unconfirmedEquivalence, e.A, e.B, e.Key)
	}
	for _, c := range r.Cycles {
		add(cycle, c.Relation.Word(), c.Relation.ChineseWord(), problem.SomeOf(c.Concepts, 10))
	}
	addList(unnamedConcepts, r.Unnamed, 3)
	addList(undefinedTerms, r.Undefined, 10)
	for _, a := range r.Ambiguous {
		add(ambiguousLabel, a.Label, problem.SomeOf(a.Concepts, 5))
	}
	for _, use := range r.Unmapped {
		add(unmappedPredicate, use.Name, use.Uses, use.Example)
	}
	addList(missingTerms, r.Missing, 50)
	return problems
}

// SkippedProblems words what was not read.
func SkippedProblems(skipped []rdf.Skipped) (problems []problem.Problem) {
	kinds := map[rdf.SkippedKind]problem.Kind{rdf.Import: skippedImport, rdf.ExternalEntity: skippedEntity,
		rdf.RemoteContext: skippedContext, rdf.OtherFile: skippedFile}
	for _, s := range skipped {
		problems = append(problems, kinds[s.Kind].At(problem.Place{}, fmt.Sprintf("%.200s", s.Target)))
	}
	return problems
}

// PaperTerms finds the likely terms of a paper that the ontology, which may be nil, lacks.
func PaperTerms(segmenter *nlp.Segmenter, known *ontology.Ontology, questions []Question) (*draft.Paper, error) {
	return draft.Read(segmenter, known, lists.Map(questions, func(q Question) draft.Question {
		stem, answers := PlainText(q.Text), q.References
		// A choice's key is only letters, and its wrong options are terms as much as its right one is.
		if asked, options := objective.Choices(stem); options != nil && !slices.ContainsFunc(answers, nlp.HasHan) {
			stem, answers = asked, options
		}
		return draft.Question{ID: q.ID, Stem: stem, Answers: slices.Concat(answers, q.KnowledgePoints)}
	}))
}
