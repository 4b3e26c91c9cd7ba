//! Rust: a program of a Cargo package is built by Cargo, and any other file by `rustc` alone.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::rows::Row;
use super::{Build, Commands, Language};
use crate::runner::cache;
use crate::runner::group::without_spawning;
use crate::runner::toolchain::{Tool, run_tool};

const PACKAGE: &str = "Rust (rustup)";
const CARGO: Tool = Tool { names: &["cargo"], package: PACKAGE, ..Tool::PLAIN };

pub(super) const LANGUAGE: Language = Language { build, ..Language::row(&["rs"], "", "") };

/// A program as Cargo knows it.
struct Binary {
    name: String,
    manifest: PathBuf,
    /// As its messages name it, from the workspace's folder.
    file: PathBuf,
    workspace: PathBuf,
}

fn build(build: &mut Build) -> Result<Commands> {
    let is_in_package = build.source.folder().ancestors().any(|it| it.join("Cargo.toml").is_file());
    let cargo = is_in_package.then(|| build.find(&CARGO)).transpose()?;
    if let Some(cargo) = cargo
        && let Some(binary) = binary_of(&cargo, &build.source.absolute_path)
    {
        return build_by_cargo(build, &cargo, &binary);
    }
    // Judges differ in their edition, and some code compiles under only one.
    let mut with = |edition: &str| {
        let compile = format!(
            "rustc --edition {edition} -O -A warnings --crate-name solution {{source}} -o {{program}}"
        );
        Row { compile: &compile, run: "{program}" }.build(build, Some(PACKAGE))
    };
    with("2021").or_else(|error| with("2024").map_err(|_| error))
}

fn binary_of(cargo: &[OsString], file: &Path) -> Option<Binary> {
    let file = file.canonicalize().ok()?;
    let mut asking = Command::new(&cargo[0]);
    asking
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(file.parent()?);
    // Any other thread's clean-up would take a child that it does not know for a stray.
    let metadata: Value =
        serde_json::from_slice(&without_spawning(|| asking.output()).ok()?.stdout).ok()?;
    let workspace = PathBuf::from(metadata["workspace_root"].as_str()?);
    metadata["packages"].as_array()?.iter().find_map(|package| {
        let is_it = |target: &&Value| {
            target["kind"][0] == "bin" && target["src_path"].as_str() == file.to_str()
        };
        Some(Binary {
            name: package["targets"].as_array()?.iter().find(is_it)?["name"].as_str()?.to_owned(),
            manifest: package["manifest_path"].as_str()?.into(),
            file: file.strip_prefix(&workspace).ok()?.to_owned(),
            workspace: workspace.clone(),
        })
    })
}

fn build_by_cargo(build: &mut Build, cargo: &[OsString], binary: &Binary) -> Result<Commands> {
    let key = blake3::hash(binary.workspace.as_os_str().as_encoded_bytes());
    let target = cache::folder_for(key).unwrap_or(build.folder.join("target"));
    let mut building = Command::new(&cargo[0]);
    building.args(["rustc", "--release", "--quiet", "--color=never", "--bin", &binary.name]);
    building.arg("--manifest-path").arg(&binary.manifest).arg("--target-dir").arg(&target);
    // A panic then names our copy of the file, as it does in any other build.
    let renaming = format!("--remap-path-prefix={}={}", binary.file.display(), build.source.copy);
    building.args(["--", "-Awarnings", &renaming]).env("ONLINE_JUDGE", "true");
    building.current_dir(build.source.folder());
    run_tool(building)?.map_err(|message| build.compile_error(cargo, &message))?;
    build.name_toolchain(cargo);
    let (built, program) =
        (target.join("release").join(&binary.name), build.folder.join("program"));
    without_spawning(|| fs::copy(&built, &program))
        .with_context(|| tr!("cannot read {}", built.display()))?;
    Ok(Commands { plain: vec![program.into()], ..Commands::default() })
}
