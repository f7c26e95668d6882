//go:build !amd64

package vector

func wideProduct(_ *[lanes]float64, _, _, _, _, _ []float64) (done int) { return 0 }

func wideAddScaled(_ []float64, _ float64, _ []float64) (done int) { return 0 }
