// Command generate writes the kernels' assembly. Each kernel is described once, for a [machine], so that every
// processor does the same operations in the same order. avo writes the x86 code; it has no arm64 back end.
package main

import (
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	wide, arm := &avx512{x86{width: 16}}, &neon{}
	for _, m := range []machine{wide, &avx2{x86{width: 8}}, arm} {
		for _, kernel := range []func(machine){multiply, butterfly, pack, normalise, gelu, scores, softmax, mix} {
			kernel(m)
		}
	}
	wide.peak()
	build.Generate()
	if err := arm.save("kernels_arm64"); err != nil {
		log.Fatal(err)
	}
}
