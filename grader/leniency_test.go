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

func TestPointsPiecedTogetherFromStrayWordsAreReviewed(t *testing.T) {
	m := markerOf(t, newGrader(t, grader.Config{}), "简述修建水库的意义。", "保障农田灌溉；减轻下游洪灾；提高航道水位")
	stray := "法律是一种保障。农田在村东。爷爷懂灌溉。书包减轻了。下游有村庄。去年有洪灾。成绩提高了。航道很窄。水位看不清。"
	got := results(t, m, stray, "水库保障农田灌溉，减轻下游洪灾，还能提高航道水位。")
	if got[0].Score > 0 && !got[0].NeedsReview {
		t.Errorf("stray words got %v with confidence %v", got[0].Score, got[0].Confidence)
	}
	if got[1].NeedsReview {
		t.Errorf("a plainly right answer is flagged %v", got[1].Flags)
	}
}
