from rig.services import main

if __name__ == "__main__":
    main()
