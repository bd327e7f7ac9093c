//! The few calls of LLVM's C API that the probe needs.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::path::Path;

use anyhow::Result;
use libloading::Library;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Type(*mut c_void);

type Handle = *mut c_void;

/// One context in a loaded library. The probe is short-lived, so nothing is freed.
pub(crate) struct Llvm {
    library: Library,
    context: Handle,
}

/// Calls a function of the C API, given its signature in `llvm-c/Core.h`.
macro_rules! call {
    ($llvm:expr, $name:ident($($argument:expr => $ty:ty),*) -> $result:ty) => {
        // SAFETY: the signature is the documented one, and every handle comes from this library.
        unsafe {
            let function = $llvm.library.get::<unsafe extern "C" fn($($ty),*) -> $result>(stringify!($name).as_bytes());
            function.expect(concat!("the library has no ", stringify!($name)))($($argument),*)
        }
    };
}

const VOID_KIND: c_uint = 0;
const STRUCT_KIND: c_uint = 10;

impl Llvm {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        // SAFETY: the user names an LLVM library, whose initializers only register options.
        let mut llvm = Llvm {
            library: unsafe { Library::new(path)? },
            context: std::ptr::null_mut(),
        };
        llvm.context = call!(llvm, LLVMContextCreate() -> Handle);
        Ok(llvm)
    }

    pub(crate) fn intrinsic_id(&self, name: &str) -> c_uint {
        call!(self, LLVMLookupIntrinsicID(name.as_ptr() => *const u8, name.len() => usize) -> c_uint)
    }

    /// The name with a suffix for each of `types`.
    pub(crate) fn intrinsic_name(&self, id: c_uint, types: &[Type]) -> String {
        text(call!(self, LLVMIntrinsicCopyOverloadedName(
            id => c_uint, types.as_ptr() => *const Type, types.len() => usize, &mut 0 => *mut usize
        ) -> *const c_char))
    }

    pub(crate) fn intrinsic_type(&self, id: c_uint, types: &[Type]) -> Type {
        call!(self, LLVMIntrinsicGetType(
            self.context => Handle, id => c_uint, types.as_ptr() => *const Type, types.len() => usize
        ) -> Type)
    }

    /// The printed declaration, with its comment that lists the function attributes.
    pub(crate) fn declaration(&self, id: c_uint, types: &[Type]) -> String {
        let module = call!(self, LLVMModuleCreateWithNameInContext(c"probe".as_ptr() => *const c_char, self.context => Handle) -> Handle);
        let function = call!(self, LLVMGetIntrinsicDeclaration(
            module => Handle, id => c_uint, types.as_ptr() => *const Type, types.len() => usize
        ) -> Handle);
        text(call!(self, LLVMPrintValueToString(function => Handle) -> *const c_char))
    }

    pub(crate) fn int(&self, bits: c_uint) -> Type {
        call!(self, LLVMIntTypeInContext(self.context => Handle, bits => c_uint) -> Type)
    }

    pub(crate) fn double(&self) -> Type {
        call!(self, LLVMDoubleTypeInContext(self.context => Handle) -> Type)
    }

    pub(crate) fn pointer(&self) -> Type {
        call!(self, LLVMPointerType(self.int(8) => Type, 0 => c_uint) -> Type)
    }

    pub(crate) fn vector(&self, element: Type, lanes: c_uint) -> Type {
        call!(self, LLVMVectorType(element => Type, lanes => c_uint) -> Type)
    }

    /// None for `void`, and the fields of a struct.
    pub(crate) fn results(&self, function: Type) -> Vec<Type> {
        let result = call!(self, LLVMGetReturnType(function => Type) -> Type);
        match call!(self, LLVMGetTypeKind(result => Type) -> c_uint) {
            VOID_KIND => Vec::new(),
            STRUCT_KIND => (0..call!(self, LLVMCountStructElementTypes(result => Type) -> c_uint))
                .map(|index| call!(self, LLVMStructGetTypeAtIndex(result => Type, index => c_uint) -> Type))
                .collect(),
            _ => vec![result],
        }
    }

    pub(crate) fn parameters(&self, function: Type) -> Vec<Type> {
        let mut parameters =
            vec![function; call!(self, LLVMCountParamTypes(function => Type) -> c_uint) as usize];
        call!(self, LLVMGetParamTypes(function => Type, parameters.as_mut_ptr() => *mut Type) -> ());
        parameters
    }

    pub(crate) fn is_variadic(&self, function: Type) -> bool {
        call!(self, LLVMIsFunctionVarArg(function => Type) -> c_uint) != 0
    }
}

fn text(string: *const c_char) -> String {
    // SAFETY: LLVM returns a string that ends with a zero, and it is never freed.
    unsafe { CStr::from_ptr(string) }
        .to_string_lossy()
        .into_owned()
}
