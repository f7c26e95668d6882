package web

import (
	"regexp"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
)

// maxTypedLinks keeps one line of many names on both sides of an arrow from growing as their product.
const maxTypedLinks = 10 * design.MaxSyllabusPoints

// readChains reads lines such as "甲 → 乙、丙 → 丁", in which every name before an arrow comes before every name after it.
func readChains(text string) (points []string, links []cdm.Link, err error) {
	for line := range strings.Lines(text) {
		var before []string
		for _, stage := range stagesOf(line) {
			names := exam.SplitPoints(stage)
			if len(links)+len(before)*len(names) > maxTypedLinks {
				return nil, nil, invalid("先修关系太多，请分章节进行")
			}
			for _, earlier := range before {
				for _, name := range names {
					links = append(links, cdm.Link{Prerequisite: earlier, Point: name})
				}
			}
			points, before = append(points, names...), names
		}
	}
	return points, links, nil
}

// arrowOrName finds arrows, in its group, and passes over what only looks like one: the end of a title, anything in
// brackets, and a comparison such as a>b, Δ > 0 or 判别式>0. A Chinese input method types 》 for >.
var arrowOrName = regexp.MustCompile(`《[^《》]*》|[(（][^()（）]*[)）]|` +
	`[>＞](?:=|-?\d)|[A-Za-z\p{Greek}] [>＞] -?\d|\b[a-z](?:[>＞][a-z]\b)+|` +
	`([-－—=]*[>＞》]+|[→⇒⟶➡➔]\x{FE0F}?)`)

// stagesOf cuts a line at its arrows.
func stagesOf(line string) (stages []string) {
	from := 0
	for _, at := range arrowOrName.FindAllStringSubmatchIndex(line, -1) {
		if at[2] >= 0 {
			stages, from = append(stages, line[from:at[2]]), at[3]
		}
	}
	return append(stages, line[from:])
}
