package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

func vectorSets() []*Set {
	// Every Mac with an Arm processor has the dot product instructions.
	if !cpu.ARM64.HasASIMDDP && runtime.GOOS != "darwin" {
		return nil
	}
	return []*Set{{
		Name: "neon", lanes: 4, productLanes: 12,
		multiply: multiplyNEON, butterfly: butterflyNEON, pack: packNEON, normalise: normaliseNEON,
		gelu: geluNEON, scores: scoresNEON, softmax: softmaxNEON, mix: mixNEON,
	}}
}
