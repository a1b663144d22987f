from pcastudio.cli import main

raise SystemExit(main())
