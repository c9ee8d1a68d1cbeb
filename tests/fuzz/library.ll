; A library with each kind of symbol that cutting treats in a way of its own.
$pair = comdat any
@table = constant ptr @in_table
@0 = internal constant [4 x i8] c"@a;\00"
@setting = external constant i32
@_Z3maxjj = alias i32 (), ptr @1
@_Z3minjj = alias i32 (), ptr @_Z3maxjj
declare i32 @later()
declare !note !0 i32 @annotated()
declare i32 @llvm.ctpop.i32(i32)
define internal i32 @1() { %r = load i32, ptr @0  ret i32 %r }
define i32 @_Z3sinf() { %r = call i32 @"odd name"()  ret i32 %r }
define internal i32 @"odd name"() { %r = call i32 @later()  ret i32 %r }
define i32 @in_table() { %r = call i32 @llvm.ctpop.i32(i32 1)  ret i32 %r }
define i32 @pair() comdat { ret i32 2 }
define i32 @__read_pipe_2() { %r = load i32, ptr @setting  ret i32 %r }
define i32 @__builtin_pair() { ret i32 3 }
define i32 @__printf_alloc() { ret i32 4 }
define i32 @__translate_sampler_initializer() { ret i32 5 }
define i32 @_ZN5outer5innerEv() { ret i32 6 }
!named = !{!0}
!0 = !{ptr @in_table}
