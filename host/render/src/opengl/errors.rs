//! Asks the driver what has gone wrong.

use super::Gl;
use gl::types::GLenum;
use std::{ffi::CStr, ptr};

/// A driver that has lost its context may report errors without end.
const MOST_ERRORS: usize = 16;
const LONGEST_MESSAGE: usize = 8192;

impl Gl {
    /// Has the driver describe its errors in words, if it can.
    pub fn describe_errors(&self) {
        if !gl::GetDebugMessageLog::is_loaded() {
            return;
        }
        // SAFETY: the list of messages is said to be empty, so its pointer is not read.
        unsafe {
            gl::DebugMessageControl(gl::DONT_CARE, gl::DONT_CARE, gl::DONT_CARE, 0, ptr::null(), gl::FALSE);
            gl::DebugMessageControl(gl::DONT_CARE, gl::DEBUG_TYPE_ERROR, gl::DONT_CARE, 0, ptr::null(), gl::TRUE);
        }
        self.set_enabled(gl::DEBUG_OUTPUT, true);
        self.set_enabled(gl::DEBUG_OUTPUT_SYNCHRONOUS, true);
    }

    /// What has gone wrong since this was last called, in the driver's words if it has any.
    pub fn take_error(&self) -> Option<String> {
        let code = self.take_last_error_code()?;
        Some(format!("OpenGL error {code:#x} {}", self.take_debug_message()))
    }

    fn take_last_error_code(&self) -> Option<GLenum> {
        let mut last = None;
        for _ in 0..MOST_ERRORS {
            // SAFETY: it takes no argument.
            match unsafe { gl::GetError() } {
                gl::NO_ERROR => break,
                code => last = Some(code),
            }
        }
        last
    }

    fn take_debug_message(&self) -> String {
        if !gl::GetDebugMessageLog::is_loaded() {
            return String::new();
        }
        let mut text = vec![0_u8; LONGEST_MESSAGE];
        let unwanted = ptr::null_mut::<u32>();
        // SAFETY: it writes no more text than the size that it is given, and nothing through a null pointer.
        unsafe {
            let size = LONGEST_MESSAGE as i32;
            gl::GetDebugMessageLog(
                1,
                size,
                unwanted,
                unwanted,
                unwanted,
                unwanted,
                unwanted.cast(),
                text.as_mut_ptr().cast(),
            );
        }
        CStr::from_bytes_until_nul(&text).unwrap_or_default().to_string_lossy().into_owned()
    }
}
