fn main() -> std::process::ExitCode {
    bachi::cli::main()
}
