; What the translator makes of AMDGCN-flavoured SPIR-V, once its intrinsics have been given other names.
target triple = "spir64-unknown-unknown"
%struct.Step = type { float, i32 }
@offsets = addrspace(1) global [2 x float] zeroinitializer, align 16
@__hip_cuid_0 = addrspace(1) global i8 0
@llvm.embedded.module = internal addrspace(1) constant [1 x i8] zeroinitializer
@llvm.cmdline = internal addrspace(1) constant [4 x i8] c"-O2\00"
@llvm.compiler.used = appending addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @__hip_cuid_0]
declare spir_func ptr addrspace(4) @hsacc.llvm_amdgcn_implicitarg_ptr()
declare spir_func ptr addrspace(4) @hsacc.llvm_amdgcn_dispatch_ptr()
declare spir_func i32 @hsacc.llvm_amdgcn_workitem_id_x()
declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)
define spir_kernel void @k(ptr addrspace(1) %y, ptr addrspace(2) byval(%struct.Step) align 4 %step) {
entry:
  %0 = call spir_func ptr addrspace(4) @hsacc.llvm_amdgcn_implicitarg_ptr()
  %1 = getelementptr inbounds i8, ptr addrspace(4) %0, i64 12
  %2 = load i16, ptr addrspace(4) %1, align 4
  %3 = call spir_func i32 @hsacc.llvm_amdgcn_workitem_id_x()
  %4 = call spir_func ptr addrspace(4) @hsacc.llvm_amdgcn_dispatch_ptr()
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 0, i32 3, i32 1)
  store i32 %3, ptr addrspace(1) %y, align 4
  ret void
}
