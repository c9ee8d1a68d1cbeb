target triple = "spir64-unknown-unknown"
%S = type { i32, ptr addrspace(2) }
@text = internal addrspace(2) constant [3 x i8] c"%d\00"
@shared = addrspace(3) global ptr addrspace(1) undef
declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)
declare spir_func void @_Z11vstore_halffmPDh(float, i64, ptr)
declare spir_func void @_Z11vstore_halffmPU3AS4Dh(float, i64, ptr addrspace(4))
declare spir_func float @_Z5fractfPf(float, ptr)
declare spir_func i32 @printf(ptr addrspace(2), ...)
declare spir_func i32 @spirv.llvm_amdgcn_workitem_id_x()
define spir_kernel void @"a k"(ptr byval(%S) align 8 %0, ptr addrspace(3) %1) !reqd_work_group_size !0 {
  %3 = alloca float, align 4
  call void @llvm.lifetime.start.p0(i64 4, ptr %3)
  %4 = call spir_func float @_Z5fractfPf(float 1.0, ptr %3)
  %5 = addrspacecast ptr %3 to ptr addrspace(4)
  %6 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @text, i32 1)
  %7 = call spir_func ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  ret void
}
define weak spir_func void @f(ptr sret(%S) %0, ptr byval(%S) %s, target("spirv.Event") %event) {
entry:
  call spir_kernel void @"a k"(ptr byval(%S) align 8 %s, ptr addrspace(3) null)
  ret void
}
!0 = !{i32 64, i32 1, i32 1}
