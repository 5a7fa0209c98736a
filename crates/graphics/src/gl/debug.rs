//! The driver's own account of what was done wrong, through `GL_KHR_debug`.

use std::cell::Cell;
use std::ffi::{CStr, c_void};

use glad_gl::gl;

/// The first complaint since it was last taken. It is boxed, since the driver holds its address.
#[derive(Default)]
pub(super) struct Complaint(Box<Cell<Option<String>>>);

impl Complaint {
    /// # Safety
    ///
    /// The context must be current and list `GL_KHR_debug`, and [`stop`] must be called before `self` is dropped.
    pub(super) unsafe fn listen(&self, gl: &gl::Gl) {
        // SAFETY: the caller's promises. Synchronous output calls back only on this thread, inside our own calls.
        unsafe {
            gl.Enable(gl::DEBUG_OUTPUT_SYNCHRONOUS);
            gl.DebugMessageCallback(hear, (&raw const *self.0).cast());
            gl.Enable(gl::DEBUG_OUTPUT);
        }
    }

    pub(super) fn take(&self) -> Option<String> {
        self.0.take()
    }
}

/// # Safety
///
/// The context must be current and list `GL_KHR_debug`.
pub(super) unsafe fn stop(gl: &gl::Gl) {
    // SAFETY: the caller's promises; `hear` ignores a null address.
    unsafe { gl.DebugMessageCallback(hear, std::ptr::null()) }
}

/// It must not panic, since the driver cannot be unwound through.
extern "system" fn hear(
    source: gl::GLenum,
    kind: gl::GLenum,
    _id: gl::GLuint,
    _severity: gl::GLenum,
    _length: gl::GLsizei,
    message: *const gl::GLchar,
    complaint: *mut c_void,
) {
    // A game's broken shader is reported from its log, and the game goes on.
    let is_ours = source != gl::DEBUG_SOURCE_SHADER_COMPILER;
    let is_wrong = matches!(kind, gl::DEBUG_TYPE_ERROR | gl::DEBUG_TYPE_UNDEFINED_BEHAVIOR);
    if is_ours && is_wrong && !message.is_null() && !complaint.is_null() {
        // SAFETY: the address is the one that `listen` gave, which is alive; the message is zero-terminated.
        let (first, message) =
            unsafe { (&*complaint.cast::<Cell<Option<String>>>(), CStr::from_ptr(message)) };
        first.set(first.take().or_else(|| Some(message.to_string_lossy().into_owned())));
    }
}
