// The instructions that arithmetic.cu tries. X(text, D, A, B, C) gives d of type D from a, b and c;
// p and q are predicates, and m is the address of 8 bytes of global memory.
// clang-format off
#define TWO(X, op, T) X(op " d, a, b", T, T, T, T)
#define ONE(X, op, T) X(op " d, a", T, T, T, T)
#define THREE(X, op, T) X(op " d, a, b, c", T, T, T, T)
#define TRUTH(X, text, T) X(text "; selp.u32 d, 1, 0, p", i32, T, T, T)

#define SIGNED_OR_NOT(X, t, T) \
    TWO(X, "add." t, T) TWO(X, "sub." t, T) TWO(X, "mul.lo." t, T) TWO(X, "mul.hi." t, T) \
    THREE(X, "mad.lo." t, T) THREE(X, "mad.hi." t, T) THREE(X, "sad." t, T) \
    TWO(X, "min." t, T) TWO(X, "max." t, T) TWO(X, "div." t, T) TWO(X, "rem." t, T) \
    X("shr." t " d, a, b", T, T, i32, T) \
    TRUTH(X, "setp.lt." t " p, a, b", T) TRUTH(X, "setp.ge." t " p, a, b", T) \
    TRUTH(X, "setp.ne." t " p, a, b", T)
#define WHOLE(X, n) \
    SIGNED_OR_NOT(X, "s" #n, i##n) SIGNED_OR_NOT(X, "u" #n, i##n) \
    ONE(X, "neg.s" #n, i##n) ONE(X, "abs.s" #n, i##n) ONE(X, "not.b" #n, i##n) \
    ONE(X, "cnot.b" #n, i##n) TWO(X, "and.b" #n, i##n) TWO(X, "or.b" #n, i##n) \
    TWO(X, "xor.b" #n, i##n) X("shl.b" #n " d, a, b", i##n, i##n, i32, i32) \
    X("setp.lo.u" #n " p, c, 9; selp.b" #n " d, a, b, p", i##n, i##n, i##n, i##n)
#define FIELDS(X, n) \
    X("popc.b" #n " d, a", i32, i##n, i32, i32) X("clz.b" #n " d, a", i32, i##n, i32, i32) \
    X("bfind.u" #n " d, a", i32, i##n, i32, i32) X("bfind.s" #n " d, a", i32, i##n, i32, i32) \
    X("bfind.shiftamt.u" #n " d, a", i32, i##n, i32, i32) ONE(X, "brev.b" #n, i##n) \
    X("bfe.u" #n " d, a, b, c", i##n, i##n, count, count) X("bfe.s" #n " d, a, b, c", i##n, i##n, count, count) \
    X("bfi.b" #n " d, a, b, c, 11", i##n, i##n, i##n, count) \
    X("add.cc.u" #n " d, a, b; addc.cc.u" #n " d, d, c; addc.u" #n " d, d, 0", i##n, i##n, i##n, i##n) \
    X("sub.cc.u" #n " d, a, b; subc.cc.u" #n " d, d, c; subc.u" #n " d, d, 0", i##n, i##n, i##n, i##n) \
    X("mad.lo.cc.u" #n " d, a, b, c; madc.hi.u" #n " d, a, b, d", i##n, i##n, i##n, i##n)
#define WIDE(X, t, T, W) X("mul.wide." t " d, a, b", W, T, T, T) X("mad.wide." t " d, a, b, c", W, T, T, W)
#define INTEGERS(X) \
    WHOLE(X, 16) WHOLE(X, 32) WHOLE(X, 64) FIELDS(X, 32) FIELDS(X, 64) \
    WIDE(X, "s16", i16, i32) WIDE(X, "u16", i16, i32) WIDE(X, "s32", i32, i64) WIDE(X, "u32", i32, i64) \
    TWO(X, "add.sat.s32", i32) TWO(X, "sub.sat.s32", i32) TWO(X, "mul24.lo.s32", i32) \
    TWO(X, "mul24.lo.u32", i32) THREE(X, "mad24.lo.s32", i32) THREE(X, "prmt.b32", i32) \
    THREE(X, "shf.l.wrap.b32", i32) THREE(X, "shf.r.wrap.b32", i32) THREE(X, "shf.l.clamp.b32", i32) \
    THREE(X, "shf.r.clamp.b32", i32) THREE(X, "dp4a.s32.s32", i32) THREE(X, "dp4a.u32.s32", i32) \
    TWO(X, "bmsk.clamp.b32", i32) TWO(X, "bmsk.wrap.b32", i32) TWO(X, "szext.clamp.s32", i32) \
    TWO(X, "szext.wrap.u32", i32) \
    X("lop3.b32 d, a, b, c, 0xB6", i32, i32, i32, i32) \
    TRUTH(X, "setp.lt.s32 q, a, c; setp.gt.xor.s32 q|p, a, b, !q", i32) \
    TRUTH(X, "setp.lt.s32 q, a, c; setp.gt.u32 p, a, b; or.pred p, p, q; not.pred p, p", i32) \
    TWO(X, "set.le.u32.s32", i32)

#define ROUNDED(X, r, T) \
    TWO(X, "add." r "." #T, T) TWO(X, "sub." r "." #T, T) TWO(X, "mul." r "." #T, T) \
    THREE(X, "fma." r "." #T, T) TWO(X, "div." r "." #T, T) ONE(X, "rcp." r "." #T, T) \
    ONE(X, "sqrt." r "." #T, T)
#define COMPARED(X, T) \
    TRUTH(X, "setp.eq." #T " p, a, b", T) TRUTH(X, "setp.ne." #T " p, a, b", T) \
    TRUTH(X, "setp.le." #T " p, a, b", T) TRUTH(X, "setp.gtu." #T " p, a, b", T) \
    TRUTH(X, "setp.neu." #T " p, a, b", T) TRUTH(X, "setp.nan." #T " p, a, b", T) \
    TRUTH(X, "setp.num." #T " p, a, b", T)
#define SIGNS(X, T) ONE(X, "neg." #T, T) ONE(X, "abs." #T, T) TWO(X, "min." #T, T) TWO(X, "max." #T, T)
#define FULL(X, T) \
    ROUNDED(X, "rn", T) ROUNDED(X, "rz", T) ROUNDED(X, "rm", T) ROUNDED(X, "rp", T) \
    SIGNS(X, T) COMPARED(X, T) TWO(X, "copysign." #T, T) \
    TRUTH(X, "testp.finite." #T " p, a", T) TRUTH(X, "testp.infinite." #T " p, a", T) \
    TRUTH(X, "testp.normal." #T " p, a", T) TRUTH(X, "testp.subnormal." #T " p, a", T) \
    TRUTH(X, "testp.notanumber." #T " p, a", T)
#define HALF(X, T) \
    TWO(X, "add.rn." #T, T) TWO(X, "sub.rn." #T, T) TWO(X, "mul.rn." #T, T) THREE(X, "fma.rn." #T, T) \
    THREE(X, "fma.rn.relu." #T, T) SIGNS(X, T) TWO(X, "min.NaN." #T, T)
#define FLOATS(X) \
    FULL(X, f32) FULL(X, f64) ROUNDED(X, "rn.ftz", f32) HALF(X, f16) HALF(X, bf16) \
    HALF(X, f16x2) HALF(X, bf16x2) COMPARED(X, f16) COMPARED(X, bf16) \
    TWO(X, "add.sat.f32", f32) THREE(X, "fma.rn.sat.f32", f32) TWO(X, "max.NaN.f32", f32) \
    TWO(X, "min.ftz.f32", f32) ONE(X, "abs.ftz.f32", f32) TRUTH(X, "setp.lt.ftz.f32 p, a, b", f32) \
    TWO(X, "add.sat.f16", f16) TWO(X, "mul.ftz.f16x2", f16x2) TWO(X, "set.lt.f32.f32", f32) \
    TWO(X, "set.gtu.f16x2.f16x2", f16x2) X("set.lt.u32.f16x2 d, a, b", i32, f16x2, f16x2, f16x2) \
    TRUTH(X, "setp.lt.f16x2 q|p, a, b", f16x2)

#define CVT(X, how, D, A) X("cvt." how " d, a", D, A, A, A)
#define EACH_ROUNDING(X, i, types, D, A) \
    CVT(X, "rn" i types, D, A) CVT(X, "rz" i types, D, A) CVT(X, "rm" i types, D, A) CVT(X, "rp" i types, D, A)
#define TO_AND_FROM(X, t, T, F) EACH_ROUNDING(X, "i.", t "." #F, T, F) EACH_ROUNDING(X, ".", #F "." t, F, T)
#define WITH_INTEGERS(X, F) \
    TO_AND_FROM(X, "s32", i32, F) TO_AND_FROM(X, "u32", i32, F) TO_AND_FROM(X, "s64", i64, F) \
    TO_AND_FROM(X, "u64", i64, F) TO_AND_FROM(X, "s16", i16, F) TO_AND_FROM(X, "u16", i16, F) \
    EACH_ROUNDING(X, "i.", #F "." #F, F, F)
#define CONVERSIONS(X) \
    WITH_INTEGERS(X, f32) WITH_INTEGERS(X, f64) WITH_INTEGERS(X, f16) \
    EACH_ROUNDING(X, ".", "f32.f64", f32, f64) EACH_ROUNDING(X, ".", "f16.f32", f16, f32) \
    CVT(X, "rn.f16.f64", f16, f64) CVT(X, "rn.bf16.f32", bf16, f32) CVT(X, "rz.bf16.f32", bf16, f32) \
    CVT(X, "f64.f32", f64, f32) CVT(X, "f32.f16", f32, f16) CVT(X, "f32.bf16", f32, bf16) \
    CVT(X, "sat.f32.f32", f32, f32) CVT(X, "ftz.f32.f32", f32, f32) CVT(X, "ftz.f64.f32", f64, f32) \
    CVT(X, "rn.ftz.f32.f64", f32, f64) CVT(X, "rpi.ftz.s32.f32", i32, f32) CVT(X, "rzi.u8.f32", i16, f32) \
    CVT(X, "rn.bf16.s32", bf16, i32) CVT(X, "rni.s32.bf16", i32, bf16) \
    X("cvt.rn.f16x2.f32 d, a, b", f16x2, f32, f32, f32) X("cvt.rn.bf16x2.f32 d, a, b", bf16x2, f32, f32, f32) \
    CVT(X, "s64.s32", i64, i32) CVT(X, "u64.u32", i64, i32) CVT(X, "s32.s8", i32, i32) \
    CVT(X, "u32.s16", i32, i16) CVT(X, "u16.u8", i16, i16) CVT(X, "u32.u64", i32, i64) \
    CVT(X, "sat.s16.s32", i16, i32) CVT(X, "sat.u32.s64", i32, i64) CVT(X, "sat.s32.u32", i32, i32) \
    CVT(X, "sat.u8.s32", i16, i32)

#define ATOMIC(X, op, T, n) X("st.global.b" #n " [m], a; atom.global." op "; ld.global.b" #n " d, [m]", T, T, T, T)
#define UPDATE(X, op, T, n) ATOMIC(X, op " d, [m], b", T, n)
#define TOGETHER(X) \
    UPDATE(X, "add.u32", i32, 32) UPDATE(X, "add.u64", i64, 64) UPDATE(X, "add.f32", f32, 32) \
    UPDATE(X, "add.f64", f64, 64) UPDATE(X, "add.noftz.f16", f16, 16) UPDATE(X, "add.noftz.f16x2", f16x2, 32) \
    UPDATE(X, "add.noftz.bf16", bf16, 16) UPDATE(X, "min.s32", i32, 32) UPDATE(X, "max.u32", i32, 32) \
    UPDATE(X, "min.u64", i64, 64) UPDATE(X, "max.s64", i64, 64) UPDATE(X, "inc.u32", i32, 32) \
    UPDATE(X, "dec.u32", i32, 32) UPDATE(X, "and.b32", i32, 32) UPDATE(X, "or.b64", i64, 64) \
    UPDATE(X, "xor.b32", i32, 32) UPDATE(X, "exch.b64", i64, 64) ATOMIC(X, "cas.b16 d, [m], b, c", i16, 16) \
    ATOMIC(X, "cas.b32 d, [m], b, c", i32, 32) ATOMIC(X, "cas.b64 d, [m], b, c", i64, 64) \
    SHUFFLE(X, "up", "0") SHUFFLE(X, "up", "0x1800") SHUFFLE(X, "down", "31") SHUFFLE(X, "down", "0x101F") \
    SHUFFLE(X, "bfly", "31") SHUFFLE(X, "bfly", "0x1C1F") SHUFFLE(X, "idx", "31") SHUFFLE(X, "idx", "0x181F") \
    TRUTH(X, "shfl.sync.down.b32 d|p, a, b, 31, -1", i32) \
    X("setp.lt.s32 p, a, b; vote.sync.ballot.b32 d, !p, -1", i32, i32, i32, i32) \
    TRUTH(X, "setp.le.u32 p, a, b; vote.sync.all.pred p, p, -1", i32) \
    TRUTH(X, "setp.gt.u32 p, a, b; vote.sync.any.pred p, p, -1", i32) \
    TRUTH(X, "setp.gt.u32 p, b, 9; vote.sync.uni.pred p, p, -1", i32) \
    WHOLE_WARP(X, "match.any.sync.b32") WHOLE_WARP(X, "match.all.sync.b32") \
    WHOLE_WARP(X, "redux.sync.add.s32") WHOLE_WARP(X, "redux.sync.min.s32") \
    WHOLE_WARP(X, "redux.sync.max.u32") WHOLE_WARP(X, "redux.sync.xor.b32")
#define SHUFFLE(X, way, c) X("shfl.sync." way ".b32 d, a, b, " c ", -1", i32, i32, i32, i32)
#define WHOLE_WARP(X, op) X(op " d, b, -1", i32, i32, i32, i32)

// nvcc makes these of the SIMD, DPX and 8-bit float intrinsics, or they come from <cuda/ptx> and CUB.
#define PACKED(X, t) TWO(X, "add." t, i32) TWO(X, "min." t, i32) TWO(X, "max." t, i32)
#define DOTS(X, types) THREE(X, "dp2a.lo." types, i32) THREE(X, "dp2a.hi." types, i32)
#define DISTANCES(X, n) \
    THREE(X, "vabsdiff" n ".u32.u32.u32", i32) THREE(X, "vabsdiff" n ".u32.u32.u32.add", i32) \
    THREE(X, "vabsdiff" n ".s32.s32.s32.add", i32)
#define LIMITED(X, how) \
    CVT(X, how ".f16.f32", f16, f32) X("cvt." how ".bf16x2.f32 d, a, b", bf16x2, f32, f32, f32)
#define BYTES(X, how, kind) \
    X("cvt.rn.satfinite" how kind ".f32 d, a, b", i16, f32, f32, f32) \
    CVT(X, "rn.satfinite" how kind ".f16x2", i16, f16x2) CVT(X, "rn" how ".f16x2" kind, f16x2, i16)
#define SPECIALISED(X) \
    PACKED(X, "s16x2") PACKED(X, "u16x2") TWO(X, "min.s16x2.relu", i32) TWO(X, "max.s16x2.relu", i32) \
    TWO(X, "min.s32.relu", i32) TWO(X, "max.relu.s32", i32) DISTANCES(X, "2") DISTANCES(X, "4") \
    DOTS(X, "s32.s32") DOTS(X, "u32.u32") DOTS(X, "s32.u32") THREE(X, "vadd.u32.u32.u32.add", i32) \
    THREE(X, "vshl.u32.u32.u32.clamp.add", i32) THREE(X, "vshr.u32.u32.u32.clamp.add", i32) \
    TWO(X, "mul24.hi.s32", i32) TWO(X, "mul24.hi.u32", i32) THREE(X, "mad24.lo.u32", i32) \
    THREE(X, "mad24.hi.s32", i32) THREE(X, "mad24.hi.u32", i32) \
    THREE(X, "prmt.b32.f4e", i32) THREE(X, "prmt.b32.b4e", i32) THREE(X, "prmt.b32.rc8", i32) \
    THREE(X, "prmt.b32.rc16", i32) THREE(X, "prmt.b32.ecl", i32) THREE(X, "prmt.b32.ecr", i32) \
    X("and.b32 b, b, 31; rem.s32 c, c, 20; fns.b32 d, a, b, c", i32, i32, i32, i32) \
    ONE(X, "bfind.shiftamt.s32", i32) X("bfind.shiftamt.s64 d, a", i32, i64, i32, i32) \
    LIMITED(X, "rn.relu") LIMITED(X, "rn.satfinite") LIMITED(X, "rz.relu.satfinite") \
    BYTES(X, "", ".e4m3x2") BYTES(X, "", ".e5m2x2") BYTES(X, ".relu", ".e4m3x2") BYTES(X, ".relu", ".e5m2x2") \
    CVT(X, "rna.tf32.f32", f32, f32) X("elect.sync d|p, -1; @p add.u32 d, d, a", i32, i32, i32, i32) \
    X("rem.u32 b, b, 3; t: .branchtargets x, y, z; mov.u32 d, a; brx.idx b, t;" \
      " x: add.u32 d, d, 5; y: mul.lo.u32 d, d, 3; z: shfl.sync.bfly.b32 d, d, 1, 31, -1", i32, i32, i32, i32)

#define EXACT_FORMS(X) INTEGERS(X) FLOATS(X) CONVERSIONS(X) TOGETHER(X) SPECIALISED(X)

// X(text, D, A, tolerance, floor), with the errors that the PTX manual allows.
#define APPROXIMATE_FORMS(X) \
    X("ex2.approx.f32 d, a", f32, f32, 3e-7, 1e-37) X("ex2.approx.ftz.f32 d, a", f32, f32, 3e-7, 0) \
    X("lg2.approx.f32 d, a", f32, f32, 3e-7, 1) X("lg2.approx.ftz.f32 d, a", f32, f32, 3e-7, 1) \
    X("sin.approx.f32 d, a", f32, angle, 1e-6, 1) X("cos.approx.f32 d, a", f32, angle, 1e-6, 1) \
    X("rcp.approx.f32 d, a", f32, f32, 2e-7, 1e-37) X("rcp.approx.ftz.f32 d, a", f32, f32, 2e-7, 0) \
    X("rsqrt.approx.f32 d, a", f32, f32, 3e-7, 0) X("sqrt.approx.f32 d, a", f32, f32, 3e-7, 0) \
    X("tanh.approx.f32 d, a", f32, f32, 5e-4, 0) X("div.full.f32 d, a, b", f32, f32, 3e-7, 1e-37) \
    X("div.approx.f32 d, a, b", f32, angle, 3e-7, 0) X("rsqrt.approx.f64 d, a", f64, f64, 1e-8, 0) \
    X("rcp.approx.ftz.f64 d, a", f64, f64, 2e-6, 1e-300) X("ex2.approx.f16 d, a", f16, f16, 2e-3, 1e-4) \
    X("tanh.approx.f16 d, a", f16, f16, 1e-3, 1) X("div.approx.ftz.f32 d, a, b", f32, f32, 3e-7, 1e-37)
// clang-format on
