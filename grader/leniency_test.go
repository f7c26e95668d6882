package grader_test

import (
	"testing"

	"zhubi/grader"
)

func TestMarksThatRestOnNoPointAreReviewed(t *testing.T) {
	m := markerOf(t, newGrader(t, grader.Config{Meaning: realJudge(t)}), "简要分析湿地为什么值得保护。",
		"①湿地能够调节径流。汛期它像海绵一样蓄住洪水，旱季再慢慢补给河流，下游的村镇因此少受水旱之苦。"+
			"②湿地对水质有净化作用。芦苇和泥里的微生物吸收污水中的氮磷，使流出的水变清。"+
			"③湿地是候鸟的驿站。浅滩上鱼虾丰富，迁徙的鸟群在这里觅食、越冬和繁殖。")
	vague := []string{"村镇很多", "湿地有用", "水很重要", "对环境好"}
	for i, got := range results(t, m, vague...) {
		if got.Score > 0 && !got.NeedsReview {
			t.Errorf("%s got %v with confidence %v", vague[i], got.Score, got.Confidence)
		}
	}
}
