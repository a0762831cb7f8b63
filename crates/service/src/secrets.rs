//! Addresses and passwords, encrypted with a key that is kept beside the database and never in it.

use std::{io::Write, path::Path};

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use serde::{Serialize, de::DeserializeOwned};
use threshold_store::Beside;

use crate::{Data, Error, Failure};

const KEY_FILE: &str = "secret.key";
const NONCE_BYTES: usize = 24;

impl Data {
    /// A secret, ready to be stored.
    pub(crate) fn seal(&self, name: &str, secret: &impl Serialize) -> Result<Beside, Error> {
        let nonce = random::<NONCE_BYTES>()?;
        // The name is authenticated too, so one connector's secret cannot be passed off as another's.
        let payload = Payload { msg: &serde_json::to_vec(secret)?, aad: name.as_bytes() };
        let sealed = self
            .cipher()?
            .encrypt(&XNonce::from(nonce), payload)
            .map_err(|error| Error::Internal(error.to_string()))?;
        Ok(Beside::Secret { name: name.to_owned(), sealed: Some([&nonce[..], &sealed].concat()) })
    }

    /// A secret that is missing, or whose key is, shows as a broken connector.
    pub(crate) fn unseal<T: DeserializeOwned>(&self, name: &str) -> Result<T, Failure> {
        let unavailable = |_| Failure::later("Its settings could not be read just now.");
        let sealed = self.store.secret(&self.id, name).map_err(Error::from).map_err(unavailable)?.unwrap_or_default();
        let cipher = self.cipher().map_err(unavailable)?;
        let opened = sealed.split_first_chunk::<NONCE_BYTES>().and_then(|(nonce, msg)| {
            serde_json::from_slice(&cipher.decrypt(&XNonce::from(*nonce), Payload { msg, aad: name.as_bytes() }).ok()?)
                .ok()
        });
        opened.ok_or_else(|| {
            Failure::repair("Its address or password is missing, or was stored under another key. Set it up again.")
        })
    }

    /// A mark on `text` that only this installation can make, in hexadecimal.
    pub(crate) fn sign(&self, purpose: &str, text: &str) -> Result<String, Error> {
        Ok(blake3::keyed_hash(&self.key_for(purpose)?, text.as_bytes()).to_hex().to_string())
    }

    fn cipher(&self) -> Result<XChaCha20Poly1305, Error> {
        Ok(XChaCha20Poly1305::new(&self.key_for("secrets")?.into()))
    }

    pub(crate) fn key_for(&self, purpose: &str) -> Result<[u8; 32], Error> {
        let mut key = self.key.lock();
        let key = match *key {
            Some(key) => key,
            None => *key.insert(self.folder.as_deref().map_or_else(random, key_in)?),
        };
        Ok(blake3::keyed_hash(&key, purpose.as_bytes()).into())
    }
}

fn key_in(folder: &Path) -> Result<[u8; 32], Error> {
    let (path, failed) = (folder.join(KEY_FILE), |error| Error::Storage(threshold_store::Error::Folder(error)));
    if !path.exists() {
        // Readable by this user alone, and whole or not there at all.
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
        file.write_all(&random::<32>()?).and_then(|()| file.as_file().sync_all()).map_err(failed)?;
        file.persist_noclobber(&path).map_err(|error| failed(error.error))?;
    }
    std::fs::read(&path).map_err(failed)?.try_into().map_err(|_| Error::Internal(format!("{KEY_FILE} is damaged")))
}

pub(crate) fn random<const BYTES: usize>() -> Result<[u8; BYTES], Error> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(bytes)
}
