from exrules.cli import main

raise SystemExit(main())
