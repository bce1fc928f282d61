//! How a host knows a player who returns, even after their game was killed.

use crate::protocol::Token;
use iroh::SecretKey;
use sortie_sdk::{abi::host::shell::ShellRef, host::HOST, prelude::*};

/// In the player's folder.
const FILE: &str = "network/identity.json";
const FORMAT: u32 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
struct IdentityFile {
    format: u32,
    key: [u8; 32],
}

/// Bytes that nobody can guess.
pub fn draw() -> [u8; 32] {
    SecretKey::generate().to_bytes()
}

/// This player's token for one host. It tells that host nothing of their token for another.
pub fn token_for(host: &Host, hosts_key: &[u8; 32]) -> Token {
    // With no file, the player is only known again for as long as the game runs.
    let key = own_key(host).unwrap_or_else(|_| draw());
    let signature = SecretKey::from_bytes(&key).sign(hosts_key).to_bytes();
    std::array::from_fn(|index| signature[index])
}

fn own_key(host: &Host) -> Result<[u8; 32]> {
    let shell: ShellRef = host.need(HOST)?;
    if let Some(text) = shell.load(FILE.into())?.into_option() {
        return serde_json::from_str(&text).map(|file: IdentityFile| file.key).map_err(Error::new);
    }
    let file = IdentityFile { format: FORMAT, key: draw() };
    shell.store(FILE.into(), serde_json::to_string(&file).map_err(Error::new)?.as_str().into())?;
    Ok(file.key)
}
