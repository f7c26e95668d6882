package model

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"zhubi/grader/evidence"
	"zhubi/internal/sharedtest"
)

func shipped(t *testing.T) *Weights {
	weights, err := Default()
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

func TestCreditIsMonotoneInEverySignal(t *testing.T) {
	weights := shipped(t)
	sharedtest.Check(t, func(t *rapid.T) {
		o := evidence.Observation{ByMeaning: rapid.Bool().Draw(t, "by meaning")}
		for s := range o.Signals {
			o.Signals[s] = rapid.Float64Range(0, 0.5).Draw(t, "signal")
		}
		for role := range Roles {
			for s := range evidence.Count {
				more := o
				more.Signals[s] += rapid.Float64Range(0, 0.49).Draw(t, "rise")
				change := weights.Credit(role, &more) - weights.Credit(role, &o)
				if s.Against() && change > 0 || !s.Against() && change < 0 {
					t.Fatalf("more %v changes the credit of a %v by %v", s, role, change)
				}
			}
		}
	})
}

func TestNoEvidenceEarnsNothing(t *testing.T) {
	for role := range Roles {
		for _, byMeaning := range []bool{false, true} {
			if got := shipped(t).Credit(role, &evidence.Observation{ByMeaning: byMeaning}); got > 1e-3 {
				t.Errorf("a %v earns %v", role, got)
			}
		}
	}
}

func TestTheFileNamesEveryWeightAndNoOther(t *testing.T) {
	var written bytes.Buffer
	if err := shipped(t).Write(&written); err != nil || !bytes.Equal(written.Bytes(), bytes.ReplaceAll(embedded, []byte("\r"), nil)) {
		t.Errorf("weights.csv is not what the model writes (%v): run cmd/fit-grader", err)
	}
}
