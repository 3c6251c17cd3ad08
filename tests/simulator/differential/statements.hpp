// The statements that generated kernels are made of. PTX defines the result of each to the bit.
//
// `$u`, `$w`, `$f`, `$d` and `$h` stand for a random variable: 32 bits, 64 bits, float, double, or
// 16 bits. `{a|b}` is a random choice. Inline PTX is `D OP <- SOURCES`, with the letter of the
// variable that gets the result and those of its sources.
#pragma once

#include <array>
#include <string_view>

namespace differential {

inline constexpr auto instructions = std::to_array<std::string_view>({
    "u {add|sub|mul.lo|mul.hi|min|max}.{s|u}32 <- uu",
    "w {add|sub|mul.lo|mul.hi|min|max}.{s|u}64 <- ww",
    "h {add|sub|mul.lo|mul.hi|min|max}.{s|u}16 <- hh",
    "u {add|sub}.sat.s32 <- uu",
    "u {mad.lo|mad.hi|mad24.lo|mad24.hi|sad}.{s|u}32 <- uuu",
    "u mul24.{lo|hi}.{s|u}32 <- uu",
    "w mul.wide.{s|u}32 <- uu",
    "u mul.wide.{s|u}16 <- hh",
    "w mad.wide.{s|u}32 <- uuw",
    "w mad.{lo|hi}.{s|u}64 <- www",
    "u {abs|neg}.s32 <- u",
    "w {abs|neg}.s64 <- w",
    "u {dp4a|dp2a.lo|dp2a.hi}.{s|u}32.{s|u}32 <- uuu",
    "u {and|or|xor}.b32 <- uu",
    "w {and|or|xor}.b64 <- ww",
    "u {not|cnot|popc|clz|brev}.b32 <- u",
    "u {popc|clz}.b64 <- w",
    "w {not|brev}.b64 <- w",
    "u bfind{|.shiftamt}.{s|u}32 <- u",
    "u bfind{|.shiftamt}.{s|u}64 <- w",
    "u {shl.b|shr.u|shr.s}32 <- u{u|s}",
    "w {shl.b|shr.u|shr.s}64 <- w{u|s}",
    "u shf.{l|r}.{wrap|clamp}.b32 <- uu{u|s}",
    "u bfe.{s|u}32 <- uss",
    "w bfe.{s|u}64 <- wss",
    "u bfi.b32 <- uuss",
    "w bfi.b64 <- wwss",
    "u {bmsk.clamp.b32|bmsk.wrap.b32} <- ss",
    "u szext.{wrap|clamp}.{s|u}32 <- us",
    "u prmt.b32 <- uuu",
    "u slct.b32.s32 <- uuu",
    "u slct.b32.f32 <- uuf",
    "u vabsdiff4.u32.{u32.u32|s32.s32}.add <- uuu",
    "u set.{eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan}{|.ftz}.u32.f32 <- ff",
    "f set.{eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan}.f32.f64 <- dd",
    "f {add|sub|mul}.{rn|rz|rm|rp}{|.ftz}{||.sat}.f32 <- ff",
    "f {add|sub|mul}.rn.f32 <- ff",
    "f fma.{rn|rn|rz|rm|rp}{||.ftz}{||.sat}.f32 <- fff",
    "f div.{rn|rz|rm|rp}{|.ftz}.f32 <- ff",
    "f {sqrt|rcp}.{rn|rz|rm|rp}{|.ftz}.f32 <- f",
    "f {min|max}{|.ftz}.f32 <- ff",
    "f {abs|neg}{|.ftz}.f32 <- f",
    "d {add|sub|mul|div}.{rn|rz|rm|rp}.f64 <- dd",
    "d fma.{rn|rz|rm|rp}.f64 <- ddd",
    "d {sqrt|rcp}.{rn|rz|rm|rp}.f64 <- d",
    "d {min|max}.f64 <- dd",
    "d {abs|neg}.f64 <- d",
    "h {add|sub|mul}.rn{|.ftz}{||.sat}.f16 <- hh",
    "h fma.rn{|.ftz}{||.sat}.f16 <- hhh",
    "u {add|sub|mul}.rn.f16x2 <- uu",
    "u fma.rn.f16x2 <- uuu",
    "f cvt.{rn|rz|rm|rp}.f32.{s|u}32 <- u",
    "f cvt.{rn|rz|rm|rp}.f32.{s|u}64 <- w",
    "d cvt.{rn|rz|rm|rp}.f64.{s|u}64 <- w",
    "d cvt.rn.f64.{s|u}32 <- u",
    "u cvt.{rni|rzi|rmi|rpi}{|.ftz}.{s|u}32.f32 <- f",
    "h cvt.{rni|rzi|rmi|rpi}.{s|u}16.f32 <- f",
    "w cvt.{rni|rzi|rmi|rpi}.{s|u}64.f32 <- f",
    "u cvt.{rni|rzi|rmi|rpi}.{s|u}32.f64 <- d",
    "w cvt.{rni|rzi|rmi|rpi}.{s|u}64.f64 <- d",
    "u cvt.{rni|rzi|rmi|rpi}.{s|u}32.f16 <- h",
    "f cvt.{rni|rzi|rmi|rpi|sat}.f32.f32 <- f",
    "d cvt.{rni|rzi|rmi|rpi}.f64.f64 <- d",
    "f cvt.{rn|rz|rm|rp}.f32.f64 <- d",
    "d cvt.f64.f32 <- f",
    "h cvt.{rn|rz|rm|rp}.f16.f32 <- f",
    "h cvt.{rn|rz|rm|rp}.f16.{s|u}32 <- u",
    "f cvt.f32.f16 <- h",
    "u cvt.{s|u}32.{s|u}{8|16} <- u",
    "w cvt.{s|u}64.{s|u}32 <- u",
    "u cvt.sat.{s32.u32|u32.s32|s8.s32|u8.s32|s16.u32} <- u",
    "u cvt.sat.{s|u}32.{s|u}64 <- w",
});

/// Safe wherever they stand.
inline constexpr auto plain_statements = std::to_array<std::string_view>({
    "$u = $u {/|%} ($u | 1);",
    "$u = int($u) {/|%} int(($u >> {1|9|25}) | 1);",
    "$w = $w {/|%} (($w >> {0|20|50}) | 1);",
    "$w = (long long)($w) {/|%} -(long long)(($w >> {1|20|50}) | 2);",
    "$w = (unsigned long long)(((unsigned __int128)$w * $w + $w) >> {13|64|70});",
    "$u = {$u < $u|$f >= $f|$d != $d|int($u) > int($u)} ? $u : $u;",
    "$u += {$u|$w|int($u)|(long long)($w)} {<|<=|==|!=|>=|>} {$u|int($u)|(long long)($w)};",
    "$w = (((unsigned __int128)$w << 64 | $w) {/|%} ((unsigned __int128)$u << {1|40|70} | 1));",
    "$u ^= (signed char)($u) * (short)($u);",
    "own[$u % 5] += $u; $u ^= own[$u % 5];",
    "$u += mix($u, $u % 5);",
    "$f = __uint_as_float(in[$u % input_count]);",
    "$d = __longlong_as_double((unsigned long long)in[$u % input_count] << 32 | $u);",
    "$u = in[$u % input_count];",
    "atomicAdd(&totals[$u % 2], $u);",
    "atomicXor(&totals[2], $u); atomicMax(&totals[3], $u); atomicMin((int*)&totals[4], int($u));",
    "atomicOr(&shared_totals[0], $u & $u & $u); atomicAdd(&shared_totals[1], $u);",
    "$u = atomic{Exch|Inc|Dec|Sub|And|Min}(cell, $u);",
    "$u = atomicCAS(cell, {$u|*cell}, $u);",
    "$f = atomicAdd(float_cell, $f);",
});

/// `mask` holds the lanes that run them.
inline constexpr auto warp_statements = std::to_array<std::string_view>({
    "$u = __ballot_sync(mask, $u & 4);",
    "$u += __{all|any|uni}_sync(mask, $u % {2|40} != 0);",
    "$u = __match_any_sync(mask, {$u|$w} & 3);",
    "$u ^= __shfl_sync(mask, $u, __ffs(mask) - 1);",
    "$w ^= __shfl_sync(mask, $w, 31 - __clz(mask));",
});

/// Only for places that the whole block reaches together.
inline constexpr auto block_statements = std::to_array<std::string_view>({
    "$u = __shfl_sync(~0U, $u, $u, {32|16|4});",
    "$u = __shfl_{up|down|xor}_sync(~0U, $u, $u % 32, {32|32|16|8|2});",
    "$d = __shfl_{up|down|xor}_sync(~0U, $d, {1|5|16});",
    "$u += __syncthreads_{count|and|or}($u % {2|70});",
    "board[threadIdx.x] = $u; __syncthreads(); $u = board[$u % block_threads]; __syncthreads();",
});

}  // namespace differential
