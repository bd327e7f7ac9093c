//! The few calls of LLVM's C API that the probe needs.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::path::Path;

use anyhow::Result;
use libloading::Library;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Type(*mut c_void);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Function(*mut c_void);

type Handle = *mut c_void;

/// One context in a loaded library. The probe is short-lived, so little is freed.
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
const INTEGER_KIND: c_uint = 8;
const STRUCT_KIND: c_uint = 10;
const VECTOR_KIND: c_uint = 13;
const METADATA_KIND: c_uint = 14;
const TOKEN_KIND: c_uint = 16;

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

    /// How a type is spelled in the name of an intrinsic.
    pub(crate) fn suffix(&self, ty: Type) -> String {
        const ANY_TYPE: &str = "llvm.is.constant";
        self.intrinsic_name(self.intrinsic_id(ANY_TYPE), &[ty])[ANY_TYPE.len() + 1..].to_owned()
    }

    pub(crate) fn declaration(&self, id: c_uint, types: &[Type]) -> Function {
        call!(self, LLVMGetIntrinsicDeclaration(
            self.module() => Handle, id => c_uint, types.as_ptr() => *const Type, types.len() => usize
        ) -> Function)
    }

    pub(crate) fn function_attributes(&self, function: Function) -> String {
        let printed =
            text(call!(self, LLVMPrintValueToString(function => Function) -> *const c_char));
        let comment = printed
            .lines()
            .find_map(|line| line.strip_prefix("; Function Attrs: "));
        comment.unwrap_or_default().to_owned()
    }

    pub(crate) fn is_immediate(&self, function: Function, parameter: c_uint) -> bool {
        let name = "immarg";
        let kind = call!(self, LLVMGetEnumAttributeKindForName(name.as_ptr() => *const u8, name.len() => usize) -> c_uint);
        !call!(self, LLVMGetEnumAttributeAtIndex(function => Function, parameter + 1 => c_uint, kind => c_uint) -> Handle).is_null()
    }

    /// LLVM 22 gives an intrinsic its attributes only if the type fits its signature.
    pub(crate) fn has_attributes(&self, name: &str, ty: Type) -> bool {
        let module = self.module();
        let function = self.add_function(module, name, ty);
        let count = call!(self, LLVMGetAttributeCountAtIndex(function => Function, c_uint::MAX => c_uint) -> c_uint);
        call!(self, LLVMDisposeModule(module => Handle) -> ());
        count > 0
    }

    /// Whether the verifier takes a call with 0 for each immediate, and arguments for the rest.
    pub(crate) fn verifies_call(&self, name: &str, ty: Type) -> bool {
        const ONLY_RETURN: c_uint = 2;
        let (module, parameters, nameless) = (self.module(), self.parameters(ty), c"".as_ptr());
        if parameters
            .iter()
            .any(|&ty| matches!(self.kind(ty), METADATA_KIND | TOKEN_KIND))
        {
            return false;
        }
        let callee = self.add_function(module, name, ty);
        let caller = self.add_function(
            module,
            "caller",
            self.function_type(&[], &parameters, false),
        );
        let arguments = Vec::from_iter((0..).zip(parameters).map(|(position, ty)| {
            if self.is_immediate(callee, position) {
                call!(self, LLVMConstNull(ty => Type) -> Handle)
            } else {
                call!(self, LLVMGetParam(caller => Function, position => c_uint) -> Handle)
            }
        }));
        let block = call!(self, LLVMAppendBasicBlockInContext(self.context => Handle, caller => Function, nameless => *const c_char) -> Handle);
        let builder = call!(self, LLVMCreateBuilderInContext(self.context => Handle) -> Handle);
        call!(self, LLVMPositionBuilderAtEnd(builder => Handle, block => Handle) -> ());
        call!(self, LLVMBuildCall2(
            builder => Handle, ty => Type, callee => Function,
            arguments.as_ptr() => *const Handle, arguments.len() as c_uint => c_uint, nameless => *const c_char
        ) -> Handle);
        call!(self, LLVMBuildRetVoid(builder => Handle) -> Handle);
        call!(self, LLVMVerifyFunction(caller => Function, ONLY_RETURN => c_uint) -> c_uint) == 0
    }

    fn module(&self) -> Handle {
        call!(self, LLVMModuleCreateWithNameInContext(c"probe".as_ptr() => *const c_char, self.context => Handle) -> Handle)
    }

    fn add_function(&self, module: Handle, name: &str, ty: Type) -> Function {
        let name = format!("{name}\0");
        call!(self, LLVMAddFunction(module => Handle, name.as_ptr() => *const u8, ty => Type) -> Function)
    }

    fn kind(&self, ty: Type) -> c_uint {
        call!(self, LLVMGetTypeKind(ty => Type) -> c_uint)
    }

    /// The type of a vector's lanes and their count. Any other type is its own lane.
    pub(crate) fn lanes(&self, ty: Type) -> (Type, Option<c_uint>) {
        if self.kind(ty) != VECTOR_KIND {
            return (ty, None);
        }
        let lanes = call!(self, LLVMGetVectorSize(ty => Type) -> c_uint);
        (
            call!(self, LLVMGetElementType(ty => Type) -> Type),
            Some(lanes),
        )
    }

    pub(crate) fn int_width(&self, ty: Type) -> Option<c_uint> {
        (self.kind(ty) == INTEGER_KIND)
            .then(|| call!(self, LLVMGetIntTypeWidth(ty => Type) -> c_uint))
    }

    pub(crate) fn structure(&self, fields: &[Type]) -> Type {
        call!(self, LLVMStructTypeInContext(
            self.context => Handle, fields.as_ptr() => *const Type, fields.len() as c_uint => c_uint, 0 => c_uint
        ) -> Type)
    }

    pub(crate) fn function_type(
        &self,
        results: &[Type],
        parameters: &[Type],
        is_variadic: bool,
    ) -> Type {
        let result = match *results {
            [] => call!(self, LLVMVoidTypeInContext(self.context => Handle) -> Type),
            [only] => only,
            _ => self.structure(results),
        };
        call!(self, LLVMFunctionType(
            result => Type, parameters.as_ptr() => *const Type, parameters.len() as c_uint => c_uint, is_variadic.into() => c_uint
        ) -> Type)
    }

    pub(crate) fn int(&self, bits: c_uint) -> Type {
        call!(self, LLVMIntTypeInContext(self.context => Handle, bits => c_uint) -> Type)
    }

    pub(crate) fn float(&self, bits: c_uint) -> Type {
        match bits {
            16 => call!(self, LLVMHalfTypeInContext(self.context => Handle) -> Type),
            32 => call!(self, LLVMFloatTypeInContext(self.context => Handle) -> Type),
            _ => call!(self, LLVMDoubleTypeInContext(self.context => Handle) -> Type),
        }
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
        match self.kind(result) {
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
