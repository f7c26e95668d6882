#include "textflag.h"

// func wideProduct(sums *[lanes]float64, dst, a, b, c, d []float64) (done int)
TEXT ·wideProduct(SB), NOSPLIT, $0-136
	XORQ   AX, AX
	CMPB   ·hasAVX2(SB), $0
	JEQ    leave
	MOVQ   dst_len+16(FP), CX
	ANDQ   $-8, CX
	JEQ    leave
	MOVQ   dst_base+8(FP), DI
	MOVQ   a_base+32(FP), R8
	MOVQ   b_base+56(FP), R9
	MOVQ   c_base+80(FP), R10
	MOVQ   d_base+104(FP), R11
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1

next:
	VMOVUPD (R8)(AX*8), Y2
	VMOVUPD 32(R8)(AX*8), Y3
	VMOVUPD (R10)(AX*8), Y4
	VMOVUPD 32(R10)(AX*8), Y5
	VMULPD  (R9)(AX*8), Y2, Y2
	VMULPD  32(R9)(AX*8), Y3, Y3
	VMULPD  (R11)(AX*8), Y4, Y4
	VMULPD  32(R11)(AX*8), Y5, Y5
	VMULPD  Y4, Y2, Y2
	VMULPD  Y5, Y3, Y3
	VMOVUPD Y2, (DI)(AX*8)
	VMOVUPD Y3, 32(DI)(AX*8)
	VADDPD  Y2, Y0, Y0
	VADDPD  Y3, Y1, Y1
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     next
	MOVQ    sums+0(FP), DI
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VZEROUPPER

leave:
	MOVQ AX, done+128(FP)
	RET

// func wideAddScaled(dst []float64, scale float64, x []float64) (done int)
TEXT ·wideAddScaled(SB), NOSPLIT, $0-64
	XORQ         AX, AX
	CMPB         ·hasAVX2(SB), $0
	JEQ          leave
	MOVQ         dst_len+8(FP), CX
	ANDQ         $-8, CX
	JEQ          leave
	MOVQ         dst_base+0(FP), DI
	MOVQ         x_base+32(FP), SI
	VBROADCASTSD scale+24(FP), Y0

next:
	VMULPD  (SI)(AX*8), Y0, Y1
	VMULPD  32(SI)(AX*8), Y0, Y2
	VADDPD  (DI)(AX*8), Y1, Y1
	VADDPD  32(DI)(AX*8), Y2, Y2
	VMOVUPD Y1, (DI)(AX*8)
	VMOVUPD Y2, 32(DI)(AX*8)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     next
	VZEROUPPER

leave:
	MOVQ AX, done+56(FP)
	RET
