package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []*Set {
	var sets []*Set
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI {
		sets = append(sets, &Set{
			Name: "avx512", lanes: 16, productLanes: 48, flip: signBits,
			multiply: multiplyAVX512, butterfly: butterflyAVX512, pack: packAVX512, normalise: normaliseAVX512,
			gelu: geluAVX512, scores: scoresAVX512, softmax: softmaxAVX512, mix: mixAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, &Set{
			Name: "avx2", lanes: 8, productLanes: 8,
			multiply: multiplyAVX2, butterfly: butterflyAVX2, pack: packAVX2, normalise: normaliseAVX2,
			gelu: geluAVX2, scores: scoresAVX2, softmax: softmaxAVX2, mix: mixAVX2,
		})
	}
	return sets
}
