//! Gives `sortie.exe` what Windows expects of a program.

use std::{env, io};

/// The bytes of the main thread's stack, as on Linux. Windows gives an eighth of that.
const STACK: u32 = 8 << 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK}"),
    }
    #[cfg(feature = "windows-program")]
    add_resources()?;
    Ok(())
}

#[cfg(feature = "windows-program")]
fn add_resources() -> io::Result<()> {
    const ICON: &str = "../../packaging/sortie.ico";
    const MANIFEST: &str = "../../packaging/sortie.manifest";
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon(ICON).set_manifest_file(MANIFEST);
    resources.set("ProductName", "Sortie").set("FileDescription", "Sortie");
    resources.compile()
}
