//! Mixes the scene of `sortie bench mixer` on OpenAL Soft's loopback device, and prints the share of a core that it takes.

// It calls a C library.
#![allow(unsafe_code)]

use std::{
    error::Error,
    ffi::{CStr, c_char, c_void},
    time::Instant,
};

const VOICES: u32 = 64;
const SECONDS: u32 = 20;
/// Stereo frames in a hundredth of a second.
const FRAMES_A_TICK: usize = 480;
/// `ALC_FORMAT_CHANNELS_SOFT` stereo, `ALC_FORMAT_TYPE_SOFT` float, `ALC_FREQUENCY`, and `ALC_HRTF_SOFT` on.
const CONTEXT: [i32; 9] = [0x1990, 0x1501, 0x1991, 0x1406, 0x1007, 48_000, 0x1992, 1, 0];
const HRTF_STATUS: i32 = 0x1993;
const MONO_16: i32 = 0x1101;
const PITCH: i32 = 0x1003;
const POSITION: i32 = 0x1004;
const LOOPING: i32 = 0x1007;
const BUFFER: i32 = 0x1009;
const RESAMPLERS: i32 = 0x1210;
const RESAMPLER: i32 = 0x1212;
const RESAMPLER_NAME: i32 = 0x1213;

type Handle = *mut c_void;

fn main() -> Result<(), Box<dyn Error>> {
    // SAFETY: opening OpenAL only runs its own set-up.
    let library = unsafe { libloading::Library::new("libopenal.so.1") }?;
    macro_rules! al {
        ($name:ident($($value:expr => $type:ty),*) $(-> $gives:ty)?) => {
            // SAFETY: each use gives the signature in OpenAL's headers, and buffers of the size that it states.
            unsafe { library.get::<unsafe extern "C" fn($($type),*) $(-> $gives)?>(stringify!($name).as_bytes())?($($value),*) }
        };
    }
    let device = al!(alcLoopbackOpenDeviceSOFT(std::ptr::null() => *const c_char) -> Handle);
    let context = al!(alcCreateContext(device => Handle, CONTEXT.as_ptr() => *const i32) -> Handle);
    al!(alcMakeContextCurrent(context => Handle) -> u8);
    let mut status = 0;
    al!(alcGetIntegerv(device => Handle, HRTF_STATUS => i32, 1 => i32, &mut status => *mut i32));
    if status != 1 {
        return Err("OpenAL Soft did not turn its HRTF on".into());
    }
    let noise: Vec<i16> =
        (0..44_100_u32).map(|at| (at.wrapping_mul(at).wrapping_mul(0x9e37_79b9) >> 16) as i16).collect();
    let mut buffer = 0;
    al!(alGenBuffers(1 => i32, &mut buffer => *mut u32));
    al!(alBufferData(buffer => u32, MONO_16 => i32, noise.as_ptr() => *const i16, 88_200 => i32, 44_100 => i32));
    let mut sources = [0; VOICES as usize];
    al!(alGenSources(VOICES as i32 => i32, sources.as_mut_ptr() => *mut u32));
    let mut block = [0.0; 2 * FRAMES_A_TICK];
    for resampler in 0..al!(alGetInteger(RESAMPLERS => i32) -> i32) {
        for source in sources {
            al!(alSourceStop(source => u32));
            for (key, value) in [(BUFFER, buffer as i32), (LOOPING, 1), (RESAMPLER, resampler)] {
                al!(alSourcei(source => u32, key => i32, value => i32));
            }
            al!(alSourcePlay(source => u32));
        }
        // Only the mixing is timed, as finding each function by name is not OpenAL's cost.
        let mut spent = 0.0;
        for tick in 0..SECONDS * 100 {
            for (voice, source) in (0_u8..).zip(sources) {
                let (sine, cosine) = (tick as f32 * 0.02 + f32::from(voice)).sin_cos();
                al!(alSource3f(source => u32, POSITION => i32, sine => f32, 0.3 * cosine => f32, cosine => f32));
                al!(alSourcef(source => u32, PITCH => i32, 1.0 + 0.05 * sine => f32));
            }
            let began = Instant::now();
            al!(alcRenderSamplesSOFT(device => Handle, block.as_mut_ptr() => *mut f32, FRAMES_A_TICK as i32 => i32));
            spent += began.elapsed().as_secs_f64();
        }
        let name = al!(alGetStringiSOFT(RESAMPLER_NAME => i32, resampler => i32) -> *const c_char);
        // SAFETY: OpenAL's names are static, and end in a zero.
        let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
        println!("{name:<18} {:.2}% of a core", 100.0 * spent / f64::from(SECONDS));
    }
    Ok(())
}
