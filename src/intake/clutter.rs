//! What tools leave among a student's files: metadata, version control and compiled code.

/// Whether a file or folder of this name is never the student's own work. Folders such as `build`
/// and `Debug` may hold source, so they stay, and lose only their binaries.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: &str = "__macosx .ds_store thumbs.db desktop.ini .git .hg .svn .vs .vscode .idea \
        .cache .ccls-cache .clangd cmakefiles deriveddata __pycache__ .venv node_modules \
        .ipynb_checkpoints .history";
    const STARTS: &str = "._ .# cmake-build- .~lock.";
    const ENDS: &str = ".dsym .xcodeproj .xcworkspace .tlog :zone.identifier";
    let name = name.to_lowercase();
    NAMES.split(' ').any(|known| name == known)
        || STARTS.split(' ').any(|start| name.starts_with(start))
        || ENDS.split(' ').any(|end| name.ends_with(end))
}

pub const ELF_MAGIC: &[u8] = b"\x7fELF";

/// Whether a file that starts with `head` is a compiler's product.
pub fn is_compiled(name: &str, head: &[u8]) -> bool {
    const MAGICS: [&[u8]; 9] = [
        ELF_MAGIC,
        b"MZ",
        b"\xcf\xfa\xed\xfe",
        b"\xce\xfa\xed\xfe",
        b"\xca\xfe\xba\xbe",
        b"!<arch>\n",
        b"gpch",
        b"CPCH",
        b"Microsoft C/C++",
    ];
    const EXTENSIONS: &str = "o obj ilk idb pch ipch iobj ipdb sdf pyc";
    let known =
        MAGICS.iter().any(|magic| head.starts_with(magic)) || has_extension(name, EXTENSIONS);
    // Text may start with the same letters, but it holds no NUL.
    known && head.contains(&0)
}

/// `extensions` is a list with spaces between.
pub fn has_extension(name: &str, extensions: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        (extensions.split(' ')).any(|known| known.eq_ignore_ascii_case(extension))
    })
}
